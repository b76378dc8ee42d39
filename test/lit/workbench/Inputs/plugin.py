from tfopt import Pass
from tfopt.ir import DenseAttr


def crash(module):
    for op in module.walk("tf.Abs"):
        raise KeyError(op.name)


def refuse(module):
    for op in module.walk("tf.Abs"):
        if op.has_attr("_trigger") and op.operands[0].defined_by("tf.Const"):
            raise op.error("cannot take this one")


def reverse_constants(module):
    for op in module.walk("tf.Const"):
        value = op.attr("value")
        op.set_attr("value", DenseAttr.of(value.type, value.values()[::-1]))


PASSES = [
    Pass("crash", crash, "Raise"),
    Pass("refuse", refuse, "Fail"),
    Pass("reverse", reverse_constants, "Edit"),
]
