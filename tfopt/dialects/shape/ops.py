"""The types of shapes and of witnesses."""

from tfopt.dialects.shape import ANY_SHAPE, SHAPE_DIALECT, WITNESS
from tfopt.inference.hooks import OWN_TYPES
from tfopt.ir import INDEX, Operation, TensorType, Type
from tfopt.opdefs import OpView, require
from tfopt.opdefs.verifier.hooks import ON_EXIT


def _require_shapes(*types: Type) -> None:
    for type in types:
        is_shape = type is ANY_SHAPE or (type.rank == 1 and type.element is INDEX)
        require(is_shape, f"requires a shape or an extent tensor, but got '{type}'")


def _require_witnesses(*types: Type) -> None:
    require(types and all(type is WITNESS for type in types), f"requires '{WITNESS}'")


@SHAPE_DIALECT.verifier("broadcast concat to_extent_tensor const_shape")
def verify_shapes(op: OpView) -> None:
    _require_shapes(*op.operand_types, *op.result_types)


@SHAPE_DIALECT.verifier("shape_of")
def verify_shape_of(op: OpView) -> None:
    _require_shapes(*op.result_types)
    rank, length = op["arg"].type.rank, op.result.type.size
    require(rank is None or length in (None, rank), f"gives {length} extents for a tensor of rank {rank}")


@SHAPE_DIALECT.verifier("split_at")
def verify_split_at(op: OpView) -> None:
    _require_shapes(op["operand"].type, *op.result_types)


@SHAPE_DIALECT.verifier("get_extent num_elements")
def verify_query(op: OpView) -> None:
    _require_shapes(op["shape"].type)


@SHAPE_DIALECT.verifier("cstr_broadcastable cstr_eq")
def verify_constraint(op: OpView) -> None:
    require(len(op.operands) >= 2, "required at least 2 input shapes")
    _require_shapes(*op.operand_types)
    _require_witnesses(*op.result_types)


@SHAPE_DIALECT.verifier("assuming_all const_witness")
def verify_witnesses(op: OpView) -> None:
    _require_witnesses(*op.operand_types, *op.result_types)


@SHAPE_DIALECT.on(ON_EXIT, "assuming")
def verify_assuming(op: Operation) -> None:
    if op.operands[0].type is not WITNESS:
        raise op.op_error(f"requires '{WITNESS}'")
    if op.body.terminator.operand_types != op.result_types:
        raise op.op_error("requires its region to yield the types of its results")


@SHAPE_DIALECT.on(OWN_TYPES, "shape_of")
def extents_type(op: OpView) -> list[Type]:
    return [TensorType([op["arg"].type.rank], INDEX)]


@SHAPE_DIALECT.on(OWN_TYPES, "to_extent_tensor broadcast")
def longest_extents_type(op: OpView) -> list[Type]:
    lengths = [type.size for type in op.operand_types]
    if op.name == "shape.broadcast" and ANY_SHAPE in op.operand_types:
        return [ANY_SHAPE]
    return [TensorType([None if None in lengths else max(filter(None, lengths), default=0)], INDEX)]


@SHAPE_DIALECT.on(OWN_TYPES, "concat split_at")
def any_shape_types(op: OpView) -> list[Type]:
    return [ANY_SHAPE] * len(op.results)


@SHAPE_DIALECT.on(OWN_TYPES, "get_extent num_elements")
def index_type(op: OpView) -> list[Type]:
    return [INDEX]


@SHAPE_DIALECT.on(OWN_TYPES, "assuming_all cstr_broadcastable cstr_eq")
def witness_type(op: OpView) -> list[Type]:
    return [WITNESS]
