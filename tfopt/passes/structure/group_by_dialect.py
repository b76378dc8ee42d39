"""Outline each run of consecutive ops of one dialect into a function.

    %0 = "tf.Neg"(%x)                  %0 = call @tf1(%x)
    %1 = "tf.Abs"(%0)         =>       %1 = call @arith2(%0)
    %2 = arith.negf %1

The new functions are public, and name their dialect in the attribute `dialect`; a function that has it is
left alone. Ops of `func`, `ml_program` and `glue` stay in a function's own blocks. In the regions of an op,
those of `func` and of that op's dialect stay. So do terminators.
"""

from collections.abc import Collection
from itertools import count

from tfopt.dialects.tf_saved_model import SEMANTICS
from tfopt.ir import Block, Builder, Operation, StringAttr, SymbolRefAttr
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.symbols import MODULE, SymbolTables
from tfopt.opdefs import is_terminator
from tfopt.opdefs.queries import needs_terminator
from tfopt.rewrite.outlining import outline_ops, values_entering, values_leaving


@room_to_recurse()
def run(module: Operation) -> bool:
    grouping = _Grouping()
    for function in module.walk("func.func"):
        if not function.has_attr("dialect"):
            grouping.scan(function, kept=("func", "ml_program", "glue"))
    return True


def _ends_block(op: Operation) -> bool:
    """An unknown op does so if it stands where a terminator must."""
    is_last = op.next is None and op.block is not None and needs_terminator(op.block)
    return is_last or is_terminator(op) or bool(op.successors)


class _Grouping:
    def __init__(self) -> None:
        self._numbers = count()
        self._symbols = SymbolTables()

    def scan(self, holder: Operation, kept: Collection[str]) -> None:
        for region in holder.regions:
            for block in region.blocks:
                self._scan_block(block, kept)

    def _scan_block(self, block: Block, kept: Collection[str]) -> None:
        """Each block uses up a number, so that functions get the names that TensorFlow gives them."""
        run: list[Operation] = []
        for op in block:
            self.scan(op, kept=("func", op.dialect))
            if not run:
                next(self._numbers)
            elif op.dialect != run[0].dialect:
                self._close(run, kept)
                run = []
            run.append(op)
        if run:
            self._close(run, kept)
        else:
            next(self._numbers)

    def _close(self, run: list[Operation], kept: Collection[str]) -> None:
        first = run[0]
        ops = [op for op in run if not _ends_block(op)]
        if first.dialect in kept or not ops:
            return
        module = first.enclosing(MODULE)
        assert module is not None
        place = Builder.after(ops[-1], first.where)
        inputs, outputs = values_entering(ops), values_leaving(ops)
        name = f"{first.dialect}{next(self._numbers)}"
        call = place.op("func.call", inputs, [value.type for value in outputs])
        function = outline_ops(name, ops, call, outputs)
        if module.has_attr(SEMANTICS):  # there, a public function must be exported
            function.set_attr("sym_visibility", StringAttr("private"))
        function.set_attr("dialect", StringAttr(first.dialect))
        call.set_attr("callee", SymbolRefAttr(self._symbols.of(module).insert(function)))
