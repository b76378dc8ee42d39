"""Replace each anonymous iterator by one with a name, which other passes can open again.

    "tf.AnonymousIteratorV3"()     =>     "tf.Iterator"() <{container = "", shared_name = "_iterator1"}>

All executions of the op then share one iterator. Names that the module already uses are skipped.
"""

from itertools import count

from tfopt.ir import Builder, Operation, StringAttr

_ANONYMOUS = ("tf.AnonymousIterator", "tf.AnonymousIteratorV2", "tf.AnonymousIteratorV3")


def run(module: Operation) -> bool:
    taken = {op.string("shared_name") for op in module.walk()}
    names = (name for number in count(1) if (name := f"_iterator{number}") not in taken)
    iterators = sorted(module.walk(*_ANONYMOUS), key=lambda op: _ANONYMOUS.index(op.name))
    for op, name in zip(iterators, names, strict=False):
        naming = {"container": StringAttr(""), "shared_name": StringAttr(name)}
        attributes = op.attributes.only("output_shapes", "output_types") | naming
        handle = op.results[0]
        handle.replace_uses(Builder.before(op).value("tf.Iterator", (), handle.type, attributes))
        if not op.has_uses():
            op.erase()
    return bool(iterators)
