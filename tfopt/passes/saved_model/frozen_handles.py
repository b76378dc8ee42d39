"""Take frozen resources out of one function, once it is known that every user can do without them."""

from collections.abc import Collection, Mapping, Sequence

from tfopt.dialects.tf.handle_flow import is_forwarder
from tfopt.dialects.tf.variable_names import READ
from tfopt.ir import I32, ArrayAttr, Builder, DenseArrayAttr, ElementsAttr, Operation, Value, functions
from tfopt.opdefs import operand_groups
from tfopt.opdefs.interfaces import passed_offset
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.rewrite.dropping_results import without

INPUT_SHAPES = "tf._input_shapes"
_READ_ONLY = "_read_only_resource_inputs"


def remove_handles(function: Operation, tensors: Mapping[Value, ElementsAttr]) -> None:
    """Turn reads of these resources into constants, and drop them as operands, results and arguments."""
    for last in functions.returns_of(function)[:1]:
        functions.erase_results(function, _indices(last.operands, tensors))
    for op in function.regions[0].walk():
        if op.name == READ and op.operands[0] in tensors:
            _replace_read(op, tensors[op.operands[0]])
        else:
            _drop_from(op, tensors)
    arguments = _indices(function.body.arguments, tensors)
    _drop_items(function, INPUT_SHAPES, arguments)
    functions.erase_arguments(function, arguments)


def _indices(values: Sequence[Value], gone: Collection[Value]) -> set[int]:
    return {index for index, value in enumerate(values) if value in gone}


def _replace_read(read: Operation, tensor: ElementsAttr) -> None:
    """The constant has its value's type, unless a user such as a return needs that of the read."""
    takes_any = all(user.dialect == "tf" for user in read.users())
    read.replace_with([Builder.before(read).const(tensor, None if takes_any else read.result.type)])


def _drop_from(op: Operation, gone: Collection[Value]) -> None:
    operands, results = _indices(op.operands, gone), _indices(op.results, gone)
    if results and len(results) == len(op.results) and (is_forwarder(op) or _is_source(op)):
        op.erase()
        return
    if operands:
        _renumber(op, operands, gone)
        op.set_operands(without(op.operands, operands))
    if results:
        for key in ("res_attrs", "_output_shapes", "output_shapes"):
            _drop_items(op, key, results)
        op.erase_results(results)
    for region in op.regions:
        for block in region.blocks:
            block.erase_arguments(_indices(block.arguments, gone))


def _is_source(op: Operation) -> bool:
    """Any other op that returns a frozen resource got it as an operand, or from its regions."""
    return not op.operands and not op.regions


def _renumber(op: Operation, dropped: set[int], gone: Collection[Value]) -> None:
    """Update the attributes that count or list operands."""
    offset = passed_offset(op)
    _drop_items(op, "arg_attrs", {index - offset for index in dropped})
    if op.has_attr(OPERAND_SEGMENTS):
        sizes = [sum(value not in gone for value in group) for group in operand_groups(op)]
        op.set_attr(OPERAND_SEGMENTS, DenseArrayAttr(sizes, I32))
    if listed := set(op.integers(_READ_ONLY) or ()):
        kept = (index for index in range(len(op.operands)) if index not in dropped)
        op.set_attr(_READ_ONLY, ArrayAttr.of_integers(new for new, old in enumerate(kept) if old in listed))


def _drop_items(op: Operation, key: str, indices: Collection[int]) -> None:
    if (items := op.attr(key, ArrayAttr)) is not None:
        op.set_attr(key, ArrayAttr(item for index, item in enumerate(items) if index not in indices))
