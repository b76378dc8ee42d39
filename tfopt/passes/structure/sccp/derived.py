"""The mark that MLIR's constant propagation leaves on TensorFlow's output, in each pass that runs it.

It puts an op's attributes back after a trial fold, and in doing so loses the derived ones, such as `T`, of
an op that declares no others. They follow from the op's types, so nothing is lost.
"""

from collections.abc import Iterable

from tfopt.dialects.tf.model_marks import MODEL
from tfopt.ir import Operation
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import lookup
from tfopt.opdefs.derived import derived_attributes
from tfopt.passes.structure.sccp.analysis import propagate_constants


def drop_derived(tried: Iterable[Operation]) -> bool:
    """Return whether any of the ops had such an attribute."""
    dropped = [(op, name) for op in tried for name in _droppable(op)]
    for op, name in dropped:
        op.remove_attr(name)
    return bool(dropped)


def drop_derived_as_sccp(module: Operation) -> bool:
    """For a pass that needs no constants itself. A model has no bytes to match, and stays as it is."""
    if module.has_attr(MODEL) or not any(map(_droppable, module.walk())):
        return False
    return drop_derived(propagate_constants(module, SymbolTables()).tried)


def _droppable(op: Operation) -> list[str]:
    info = lookup(op.name)
    if info is None or info.attributes or not any(map(op.has_attr, info.derived)):
        return []
    return list(filter(op.has_attr, derived_attributes(op)))
