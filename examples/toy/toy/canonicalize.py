"""The rules that the toy dialect adds to `-canonicalize`."""

from . import TOY


@TOY.rewrite("repeat")
def repeat_of_repeat(op, rewriter):
    """repeat(repeat(x, a), b)  =>  repeat(x, a * b), unless that overflows"""
    inner = op.operands[0].defined_by("toy.repeat")
    if inner is None:
        return None
    times = inner.integer("times") * op.integer("times")
    if times >= 2**63:
        return None
    return rewriter.create("toy.repeat", *inner.operands, attributes={"times": times})
