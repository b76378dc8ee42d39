"""IR to text, byte for byte as MLIR writes it."""

from collections.abc import Iterable, Iterator, Sequence

from tfopt import opdefs
from tfopt.ir import NO_ATTRIBUTES, Argument, Block, DictAttr, Operation, Region, Signature, Type, Value
from tfopt.ir.locations import resolve
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.term import quote
from tfopt.ir.types import spell_results
from tfopt.opdefs import Trait
from tfopt.opdefs.dialect import PRINTER
from tfopt.syntax.resources import Resources, spell_resources
from tfopt.syntax.spelling import LONGEST_REMEMBERED, Speller
from tfopt.syntax.style import Style
from tfopt.syntax.value_names import ValueNames
from tfopt.syntax.value_users import argument_comment, op_comment


@room_to_recurse()
def to_pieces(op: Operation, style: Style, external: Resources | None = None) -> Iterator[str]:
    """The text of a valid op, to be joined or written in turn. Any op can be printed in generic style."""
    is_file = op.block is None and not style.local_scope
    speller = Speller(style, use_aliases=is_file)
    pieces = Printer(style, speller).print(op)
    if speller.name_aliases():
        pieces = [*speller.definitions(early=True), *Printer(style, speller).print(op)]
        pieces += speller.definitions(early=False)
    if is_file:
        pieces.append(spell_resources(speller.blobs, external or {}, style.elide_resources_above))
    else:
        pieces[-1] = pieces[-1].removesuffix("\n")
    return speller.fill_gaps(pieces)


class Printer:
    """Prints one op with all that is in it. The public methods are for the printers of custom forms.

    Such a printer gets this and a valid op, and writes what follows the op's name.
    """

    def __init__(self, style: Style, speller: Speller, names: ValueNames | None = None) -> None:
        self.show = speller.show
        self.indent = ""
        self._style = style
        self._speller = speller
        self._names = names or ValueNames(style)
        self._names_by_scope = not (style.generic or style.unique_names)
        self._labels: dict[Block, int] = {}
        self._plain_texts: dict[Signature | None, tuple[str, str]] = {}
        self._pieces: list[str] = []

    def print(self, op: Operation) -> list[str]:
        """Values are named as they are in the function or module around `op`."""
        inner, root = [], op
        while root.parent is not None and not opdefs.has_trait(root, Trait.IsIsolatedFromAbove):
            inner.append(root)
            root = root.parent
        self._names.name_root(root)
        if not self._names_by_scope:
            self._names.name_uniquely(root)
        elif self._style.value_users:
            self._names.name_in_advance(root)
        for nested in reversed(inner):
            assert nested.block is not None and nested.block.region is not None
            self.name_values(nested.block.region)
            self._number_blocks(nested.block.region)
        self._ops([op], default_dialect="builtin")
        return self._pieces

    def write(self, *pieces: str) -> None:
        """Add text to the output."""
        self._pieces += pieces

    def values(self, values: Iterable[Value]) -> str:
        """`%a, %b`"""
        return ", ".join(map(self._names.of.__getitem__, values))

    def types(self, types: Iterable[Type]) -> str:
        """`T, U`"""
        return ", ".join(map(self.show, types))

    def typed_values(self, values: Sequence[Value]) -> str:
        """` %a, %b : T, U`, or nothing if there are no values."""
        return f" {self.values(values)} : {self.types([value._type for value in values])}" if values else ""

    def function_type(self, op: Operation | Signature) -> str:
        """`(T, U) -> V`"""
        return f"({self.types(op.operand_types)}) -> {spell_results(op.result_types, self.show)}"

    def attributes(self, op: Operation, *spelled: str, keyword: str = "") -> str:
        """` {...}` with the attributes that the custom form has not `spelled`, or nothing."""
        if not op._attributes._by_name.keys() - spelled:
            return ""
        return f"{keyword} {self.show(op._attributes.without(*spelled))}"

    def argument(self, argument: Argument, attributes: DictAttr = NO_ATTRIBUTES) -> str:
        text = f"{self._names.of[argument]}: {self.show(argument._type)}"
        if attributes is not NO_ATTRIBUTES:
            text += f" {self.show(attributes)}"
        if self._style.debug_info:
            text += self._speller.trailing(argument.location, may_defer=False)
        return text

    def label(self, block: Block) -> str:
        return f"^bb{self._labels[block]}" if block in self._labels else "^INVALIDBLOCK"

    def name_values(self, region: Region) -> None:
        """Call this to mention a region's arguments before printing the region."""
        if self._names_by_scope:
            self._names.enter(region)

    def rename(self, values: Sequence[Value], names: Sequence[str]) -> None:
        """Give named values other names, for a form in which several regions share their arguments'."""
        self._names.of.update(zip(values, names, strict=True))

    def region(
        self,
        region: Region,
        default_dialect: str = "",
        with_entry_label: bool = False,
        with_terminators: bool = True,
    ) -> None:
        """Write a region with its braces. Ops of `default_dialect` lose their prefix there."""
        self.name_values(region)
        if self._style.skip_regions:
            self.write("{...}")
        else:
            self._blocks(region, default_dialect, with_entry_label, with_terminators)
        if self._names_by_scope:
            self._names.leave()

    def _blocks(
        self, region: Region, default_dialect: str, with_entry_label: bool, with_terminators: bool
    ) -> None:
        self.write("{\n")
        predecessors = self._number_blocks(region)
        outer_indent = self.indent
        for block in region.blocks:
            is_entry = block is region.blocks[0]
            if not is_entry or (with_entry_label and (block.arguments or block.first is None)):
                arguments = f"({', '.join(map(self.argument, block.arguments))})" if block.arguments else ""
                comment = _comment(predecessors.get(block, []), is_entry)
                self.write(f"{outer_indent}{self.label(block)}{arguments}:{comment}\n")
            self.indent = f"{outer_indent}  "
            if self._style.value_users:
                self.write(
                    *[f"{self.indent}{argument_comment(each, self._names)}\n" for each in block.arguments]
                )
            self._ops(block.stream() if with_terminators else block.ops()[:-1], default_dialect)
        self.indent = outer_indent
        self.write(f"{outer_indent}}}")

    def _number_blocks(self, region: Region) -> dict[Block, list[int]]:
        """Label the blocks, and return the numbers of the predecessors of each."""
        predecessors: dict[Block, list[int]] = {}
        for number, block in enumerate(region.blocks):
            self._labels[block] = number
            for successor in block.successors:
                predecessors.setdefault(successor, []).append(number)
        return predecessors

    def _ops(self, ops: Iterable[Operation], default_dialect: str) -> None:
        """Print whole lines. A generic op without regions, bare or wrapped in an island, takes one step."""
        pieces = self._pieces
        indent = self.indent
        names = self._names.of
        is_generic = self._style.generic
        has_trailers = self._style.debug_info or self._style.value_users
        end = "\n"
        for op in ops:
            if has_trailers:
                end = self._trailer(op)
            if len(op.results) == 1:
                start = f"{indent}{names[op.results[0]]} = "
            else:
                start = f"{indent}{self._names.groups[op]} = " if op.results else indent
            island = op
            if op.regions and not is_generic and (wrapped := _wrapped(op)):
                controls = f"({self.values(op.operands)})" if op.operands else ""
                start = f"{start}tf_executor.island{controls} wraps "
                op = wrapped
            texts = self._plain_texts.get(op._signature)
            if texts is None or op.regions or op.successors:
                custom = None if is_generic else PRINTER.find(op.name)
                if custom and op is island:
                    pieces.append(start + op.name.removeprefix(f"{default_dialect}."))
                    custom(self, op)
                    pieces.append(end)
                    continue
                if op.regions or op.successors:
                    self._nesting(start, op, end, island=None if op is island else island)
                    continue
                texts = self._plain_text(op.signature, remember=not custom)
            operands = op.operands
            if not operands:
                uses = ""
            elif len(operands) == 1:
                uses = names[operands[0]]
            elif len(operands) == 2:
                uses = f"{names[operands[0]]}, {names[operands[1]]}"
            else:
                uses = self.values(operands)
            pieces.append(f"{start}{texts[0]}{uses}{texts[1]}{end}")

    def _trailer(self, op: Operation) -> str:
        location = self._speller.trailing(op.location) if self._style.debug_info else ""
        return f"{location}{op_comment(op, self._names)}\n" if self._style.value_users else f"{location}\n"

    def _plain_text(self, signature: Signature, remember: bool) -> tuple[str, str]:
        """What stands before the operands of a generic op without regions, and what after."""
        properties, rest = self._generic_parts(signature)
        texts = f"{quote(signature.name)}(", f"){properties}{rest}"
        if remember and len(texts[1]) <= LONGEST_REMEMBERED:
            self._plain_texts[signature] = texts
        return texts

    def _generic_parts(self, signature: Signature) -> tuple[str, str]:
        """The properties; and the other attributes with the type."""
        type = self.function_type(signature)
        properties = signature.properties
        attributes = signature.attributes
        if info := opdefs.lookup(signature.name):
            properties = (info.populated | attributes.only(*info.attributes)) or None
            attributes = attributes.without(*info.attributes)
        return (
            "" if properties is None else f" <{self.show(properties)}>",
            f" {self.show(attributes)} : {type}" if attributes else f" : {type}",
        )

    def _nesting(self, start: str, op: Operation, end: str, island: Operation | None) -> None:
        """Print a generic op with regions or successors, which `island` may wrap."""
        if island:
            self.name_values(island.regions[0])
        successors = f"[{', '.join(map(self.label, op.successors))}]" if op.successors else ""
        self.write(f"{start}{quote(op.name)}({self.values(op.operands)}){successors}", "")
        properties_at = len(self._pieces) - 1  # spelled after the regions, which is the order of aliases
        for index, region in enumerate(op.regions):
            self.write(", " if index else " (")
            self.region(region, with_entry_label=True)
        self._pieces[properties_at], rest = self._generic_parts(op.signature)
        self.write(")" if op.regions else "", rest, end)
        if island and self._names_by_scope:
            self._names.leave()


def _wrapped(island: Operation) -> Operation | None:
    """The op in an island that prints as `wraps`: that form has room for one location and no attributes."""
    if island.name != "tf_executor.island" or island._attributes is not NO_ATTRIBUTES:
        return None
    op = island.regions[0].blocks[0].wrapped_op()
    if op is None or (last := op.next) is None:
        return None
    where = island.where
    if op.where is where and last.where is where:
        return op
    return op if resolve(op.where) is resolve(where) is resolve(last.where) else None


def _comment(predecessors: list[int], is_entry: bool) -> str:
    labels = ", ".join(f"^bb{number}" for number in predecessors)
    if len(predecessors) > 1:
        return f"  // {len(predecessors)} preds: {labels}"
    if predecessors:
        return f"  // pred: {labels}"
    return "" if is_entry else "  // no predecessors"
