"""Sparse conditional constant propagation: replace each value that is constant on every path taken.

    func.func private @twice(%x) {                  func.func private @twice(%x) {
      %0 = "tf.AddV2"(%x, %x)             =>          %four = "tf.Const"()
      return %0                                       return %four
    }                                               }
    call @twice(%two)                               call @twice(%two)

Constants flow through calls, through `cf` and `scf` ops, and out of a `tf.IfRegion`, but not round a
`tf.WhileRegion` or out of an island. A function that is public, or that anything but a call names, may get
any arguments. No block, argument or result is removed, and unused constants stay: `-canonicalize` tidies up.
A call stays if its callee has side effects. A model is refused: its constants may be fed by name, as a
saver's file name is.
"""

from tfopt.analysis.calls import defined_callee
from tfopt.analysis.effect_summaries import impure_functions
from tfopt.ir import Attribute, Block, Builder, Operation, Type, Value
from tfopt.ir.symbols import SymbolTables, nearest_module
from tfopt.opdefs import is_pure
from tfopt.opdefs.interfaces import is_call
from tfopt.opdefs.type_rules import cast_compatible
from tfopt.passes.structure.sccp.analysis import propagate_constants
from tfopt.passes.structure.sccp.derived import drop_derived
from tfopt.rewrite.constants import home_of
from tfopt.rewrite.dead_ops import is_removable


def run(root: Operation) -> bool:
    return _Replacement(root).run()


class _Replacement:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._symbols = SymbolTables()
        self._constants, self._tried = propagate_constants(root, self._symbols)
        self._made: dict[tuple[Block, str, Attribute, Type], Value] = {}
        self._impure: dict[Operation, set[Operation]] = {}

    def run(self) -> bool:
        """The order of the blocks decides that of the new constants, so it is MLIR's."""
        has_dropped = drop_derived(self._tried)
        pending = _blocks_to_push(self._root)
        while pending:
            block = pending.pop()
            for op in block:
                replaced = [self._replace(result, block) for result in op.results]
                if replaced and all(replaced) and self._may_go(op):
                    op.erase()
                elif op.regions:
                    pending += _blocks_to_push(op)
            for argument in block.arguments:
                self._replace(argument, block)
        return has_dropped or bool(self._made)

    def _replace(self, value: Value, block: Block) -> bool:
        constant, name = self._constants.get(value, (None, None))
        if constant is None or name is None:
            return False
        type = getattr(constant, "type", value.type)
        fits = type is value.type or (name == "tf.Const" and cast_compatible(type, value.type))
        if not fits and not value.defined_by(name):
            return False
        home = home_of(block)
        key = (home, name, constant, value.type)
        if key not in self._made:
            self._made[key] = Builder.at_start(home).value(name, (), value.type, {"value": constant})
        value.replace_uses(self._made[key])
        return True

    def _may_go(self, op: Operation) -> bool:
        if not is_call(op):
            return is_removable(op)
        callee = defined_callee(op, self._symbols)
        module = nearest_module(callee) if callee else None
        if module is None or not is_pure(op):
            return False
        if module not in self._impure:
            self._impure[module] = impure_functions(module, self._symbols)
        return callee not in self._impure[module]


def _blocks_to_push(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in reversed(region.blocks)]
