"""Place each `tf.Split` with the op that gives its input, so that the whole tensor is not copied first.

    %x = island wraps "tf.IteratorGetNext"(%it) {_class = ["loc:@it"]}
    island wraps "tf.Split"(%axis, %x)             =>      "tf.Split"(%axis, %x) {_class = ["loc:@it"]}

A split that has a device or a `_class` is left alone.
"""

from tfopt.dialects.tf_executor import ISLAND
from tfopt.ir import ArrayAttr, Operation, Value

_CLASS = "_class"


def run(function: Operation) -> bool:
    changed = False
    for split in function.walk("tf.Split"):
        if not split.string("device") and split.attr(_CLASS, ArrayAttr) is None:
            found = [each for each in map(_class_of, split.operands) if each is not None]
            if found:
                split.set_attr(_CLASS, found[0])
                changed = True
    return changed


def _class_of(value: Value) -> ArrayAttr | None:
    island = value.defined_by(ISLAND)
    producer = island.body.terminator.operands[value.index].op if island else None
    return producer.attr(_CLASS, ArrayAttr) if producer else None
