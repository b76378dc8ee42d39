"""Doing without extensions and truncations."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.elementwise import predicate_of, width_of
from tfopt.ir import FloatType, Operation
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome

_EXTENSIONS = ("arith.extsi", "arith.extui")

_ABSORBED = {
    "arith.index_cast": "arith.extsi",
    "arith.index_castui": "arith.extui",
    "arith.sitofp": "arith.extsi",
    "arith.uitofp": "arith.extui",
}


@ARITH.rewrite("andi ori xori cmpi")
def operate_before_extending(op: Operation, rewriter: Rewriter) -> Outcome:
    """ext(x) & ext(y)  =>  ext(x & y);  ext(x) == ext(y)  =>  x == y"""
    left, right = (operand.defined_by(*_EXTENSIONS) for operand in op.operands)
    if left is None or right is None or left.name != right.name or left.operand_types != right.operand_types:
        return None
    x, y = left.operands[0], right.operands[0]
    if op.name != "arith.cmpi":
        return rewriter.create(left.name, rewriter.create(op.name, x, y, type=x.type))
    if predicate_of(op) in ("eq", "ne"):
        return rewriter.create(op.name, x, y, attributes=op.attributes.only("predicate"))
    return None


@ARITH.rewrite("extsi trunci")
def extend_at_once(op: Operation, rewriter: Rewriter) -> Outcome:
    """extsi(extui(x))  =>  extui(x);  trunc(ext(x))  =>  ext(x), if x is narrower than the result"""
    inner = op.operands[0].defined_by(*_EXTENSIONS)
    if inner is None or width_of(inner.operands[0].type) >= width_of(op.result.type):
        return None
    return rewriter.create(inner.name, *inner.operands, attributes=inner.attributes.only("nonNeg"))


@ARITH.rewrite("index_cast index_castui sitofp uitofp")
def convert_without_extending(op: Operation, rewriter: Rewriter) -> Outcome:
    """sitofp(extsi(x))  =>  sitofp(x)"""
    inner = op.operands[0].defined_by(_ABSORBED[op.name])
    if inner is None:
        return None
    return rewriter.create(op.name, *inner.operands, attributes=inner.attributes.only("nonNeg"))


@ARITH.rewrite("sitofp")
def convert_as_unsigned(op: Operation, rewriter: Rewriter) -> Outcome:
    """sitofp(extui(x))  =>  uitofp(x)"""
    inner = op.operands[0].defined_by("arith.extui")
    if inner is None:
        return None
    return rewriter.create("arith.uitofp", *inner.operands, attributes=inner.attributes.only("nonNeg"))


@ARITH.rewrite("truncf")
def convert_to_narrow_float(op: Operation, rewriter: Rewriter) -> Outcome:
    """truncf(sitofp(x))  =>  sitofp(x), if the inner cast is exact. Rounding twice is not rounding once."""
    inner = op.operands[0].defined_by("arith.sitofp", "arith.uitofp")
    wide = op.operands[0].type.element
    if inner is None or op.has_attr("roundingmode") or not isinstance(wide, FloatType):
        return None
    if width_of(inner.operands[0].type) > wide.format.fraction_bits + 1:
        return None
    return rewriter.create(inner.name, *inner.operands, attributes=inner.attributes.only("nonNeg"))
