"""Turn the region forms of control flow into ops that name functions.

    "tf.IfRegion"(%p) ({ ... %x ... }, { ... })   =>   "tf.If"(%p, %x) {then_branch = @tf.IfRegion_then, ...}

Regions that only call a function name that one. The others move into new private functions, which take what
the regions captured, but for constants: those are copied in.

A model that went to regions comes back as it was. TensorFlow's pass, which MLIR text follows, outlines every
`Case` and adds attributes.
"""

import re
from collections.abc import Sequence

from tfopt.analysis.calls import callee_reference
from tfopt.dialects.tf.boundaries import POSITIONS
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf.node_names import Names, name_in_location
from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS, call_attributes
from tfopt.ir import (
    TRUE,
    ArrayAttr,
    Attribute,
    Attributes,
    Builder,
    FunctionType,
    Operation,
    Region,
    SymbolRefAttr,
    Value,
    clone,
    functions,
)
from tfopt.ir.symbols import SymbolTables, nearest_module
from tfopt.opdefs import is_constant
from tfopt.opdefs.interfaces import callee_keys
from tfopt.passes.resources.control_flow import (
    GENERATOR_PARTS,
    carried_attributes,
    generator_attributes,
)
from tfopt.rewrite.rewiring import replace_operands


def run(module: Operation) -> bool:
    outliner = _Outliner()
    changed = False
    for function in reversed([op for op in module.body if op.name == "func.func"]):
        for op in function.walk(*_CONVERSIONS, post_order=True):
            _CONVERSIONS[op.name](op, outliner)
            changed = True
    return changed


class _Outliner:
    def __init__(self) -> None:
        self._symbols = SymbolTables()
        self._names = Names()
        self._bases: dict[Operation, str] = {}

    def base_name(self, op: Operation) -> str:
        if op not in self._bases:
            name = name_in_location(op) or op.name
            self._bases[op] = self._names.claim(re.sub(r"\W", "_", name) if is_in_model(op) else name)
        return self._bases[op]

    def outline(self, op: Operation, region: Region, part: str, captured: Sequence[Value]) -> SymbolRefAttr:
        """Move a region into a function, which takes the captured values after the region's own arguments."""
        wished = op.string(f"_{part}_func_name") if op.name == "tf.IfRegion" else None
        name = self._names.claim(wished) if wished else f"{self.base_name(op)}_{part}"
        if is_in_model(op):
            op.attributes = op.attributes.without(*POSITIONS)
        block = region.entry
        _substitute(region, {value: block.add_argument(value.type, op.where) for value in captured})
        end = block.terminator
        Builder.before(end).op("func.return", end.operands)
        type = FunctionType(block.argument_types, end.operand_types)
        end.erase()
        module = nearest_module(op)
        assert module is not None
        function = functions.create(name, type, region, op.where, private=True)
        return SymbolRefAttr(self._symbols.of(module).insert(function, before=module.body.first))


def _substitute(region: Region, replacements: dict[Value, Value]) -> None:
    if replacements:
        replace_operands(region.walk(), replacements)


def _captures(op: Operation) -> list[Value]:
    """Give each region its own copies of the constants that it captures, and return the other captures."""
    others: dict[Value, None] = {}
    for region in op.regions:
        copies: dict[Value, Value] = {}
        for value in region.captured_values():
            if (constant := value.op) and (is_constant(constant) or constant.name == "func.constant"):
                copies[value] = Builder.at_start(region.entry).insert(clone(constant)).result
            else:
                others[value] = None
        _substitute(region, copies)
    return list(others)


def _is_plain_call(op: Operation) -> bool:
    """Whether it is a call as the conversion to regions makes them, which says nothing but its callee."""
    if op.name in PARTITIONED_CALLS and is_in_model(op) and (callee := callee_reference(op)):
        return op.attributes is call_attributes(callee)
    return op.name == "func.call"


def _callee(call: Operation) -> Attribute:
    return call.attributes[callee_keys(call)[0]]


def _bare_call(region: Region, is_condition: bool = False) -> Operation | None:
    """The call, if the region has nothing else but casts before it and a yield of its results."""
    *ops, end = region.entry.ops()
    yielded = list(end.operands)
    if is_condition and ops and ops[-1].name == "tf.ToBool" and yielded == [ops[-1].result]:
        yielded = list(ops.pop().operands)
    elif is_condition and yielded[1:] == list(region.entry.arguments):
        yielded = yielded[:1]
    if not ops or not _is_plain_call(call := ops.pop()) or yielded != list(call.results):
        return None
    return call if all(op.name == "tf.Cast" and not op.flag("Truncate") for op in ops) else None


def _before_casts(call: Operation) -> list[Value]:
    def source(value: Value) -> Value:
        while (cast := value.defined_by("tf.Cast")) and cast.operands[0].type.element is value.type.element:
            value = cast.operands[0]
        return value

    return list(map(source, call.operands))


def _called_branches(op: Operation) -> tuple[list[Attribute], list[Value]] | None:
    """The callees and their inputs, if each region only calls one with the same values from outside."""
    calls = [call for call in map(_bare_call, op.regions) if call]
    if not calls or len(calls) < len(op.regions):
        return None
    inputs = _before_casts(calls[0])
    if any(_before_casts(call) != inputs for call in calls) or any(map(op.regions[0].defines, inputs)):
        return None
    return [_callee(call) for call in calls], inputs


def _outlined_branches(
    op: Operation, parts: Sequence[str], outliner: _Outliner
) -> tuple[list[Attribute], list[Value]]:
    inputs = _captures(op)
    return [outliner.outline(op, *each, inputs) for each in zip(op.regions, parts, strict=True)], inputs


def _convert_if(op: Operation, outliner: _Outliner) -> None:
    branches, inputs = _called_branches(op) or _outlined_branches(op, ("then", "else"), outliner)
    to_bool = op.operands[0].defined_by("tf.ToBool")
    condition = (to_bool or op).operands[0]
    _replace(op, [condition, *inputs], {"then_branch": branches[0], "else_branch": branches[1]})
    if to_bool and not to_bool.has_uses():
        to_bool.erase()


def _convert_case(op: Operation, outliner: _Outliner) -> None:
    parts = [f"branch{index}" for index in range(len(op.regions))]
    called = _called_branches(op) if is_in_model(op) else None
    branches, inputs = called or _outlined_branches(op, parts, outliner)
    _replace(op, [*op.operands, *inputs], {"branches": ArrayAttr(branches)})


def _passes_own_arguments(call: Operation | None) -> bool:
    """Whether the call passes just the arguments of its block, as a functional loop will."""
    return call is not None and call.block is not None and _before_casts(call) == list(call.block.arguments)


def _convert_while(op: Operation, outliner: _Outliner) -> None:
    condition, body = op.regions
    test = _bare_call(condition, is_condition=True)
    step = _bare_call(body)
    if test and step and _passes_own_arguments(test) and _passes_own_arguments(step):
        _replace(op, op.operands, {"cond": _callee(test), "body": _callee(step)})
        return
    captured = _captures(op)
    condition.entry.terminator.set_operands(condition.entry.terminator.operands[:1])
    body.entry.terminator.add_operands(captured)
    names = {
        part: outliner.outline(op, each, part, captured)
        for part, each in (("cond", condition), ("body", body))
    }
    op.add_results(value.type for value in captured)
    _replace(op, [*op.operands, *captured], names)


def _convert_generator(op: Operation, outliner: _Outliner) -> None:
    if _captures(op):
        raise op.op_error("failed to convert to functional form")
    outliner.base_name(op)
    names: dict[str, Attribute] = {}
    for part, region in zip(GENERATOR_PARTS, op.regions, strict=True):
        call = _bare_call(region)
        if call and call is region.entry.first and list(call.operands) == list(region.entry.arguments):
            names[f"{part}_func"] = _callee(call)
        else:
            names[f"{part}_func"] = outliner.outline(op, region, part, ())
    attributes = generator_attributes(op) | names
    op.replace_with(
        Builder.before(op).op("tf.GeneratorDataset", op.operands, op.result_types, attributes).results
    )


def _replace(op: Operation, operands: Sequence[Value], names: Attributes) -> None:
    attributes = carried_attributes(op) | names
    if is_in_model(op):
        attributes = attributes.without("_then_func_name", "_else_func_name")
    else:
        attributes |= {"_xla_propagate_compile_time_consts": TRUE}
    new = Builder.before(op).op(op.name.removesuffix("Region"), operands, op.result_types, attributes)
    op.replace_with(new.results)


_CONVERSIONS = {
    "tf.IfRegion": _convert_if,
    "tf.CaseRegion": _convert_case,
    "tf.WhileRegion": _convert_while,
    "tf.GeneratorDatasetRegion": _convert_generator,
}
