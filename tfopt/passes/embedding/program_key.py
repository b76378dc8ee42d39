"""Give the compiled program's key to the host ops that prepare embedding inputs.

    "tf.Prepare"(%none, %ids) {mini_batch_splits}          %status, %key = launch { "tf._TPUCompileMlir" }
    %status, %key = launch { "tf._TPUCompileMlir" }   =>   "tf.Prepare"(%key, %ids) {mini_batch_splits}

An op with `mini_batch_splits` or `mini_batch_in_csr` takes the key of the first compile before it as operand
0. For the former, a later compile moves up; or, if the op is in a launch, it and its dependents move down.
"""

from tfopt.analysis.dependencies import in_block_order
from tfopt.dialects.tf.tpu_names import COMPILE
from tfopt.dialects.tf_device import LAUNCH, REPLICATE, RETURN, replica_count
from tfopt.dialects.tf_device.launches import launch_ops
from tfopt.dialects.tf_executor.islands import contents
from tfopt.ir import Builder, Operation, Value, report
from tfopt.ir.traversal import post_order

_SPLITS, _CSR = "mini_batch_splits", "mini_batch_in_csr"


def run(function: Operation) -> bool:
    ops = [
        op for op in function.regions[0].walk(post_order=True) if op.has_attr(_SPLITS) or op.has_attr(_CSR)
    ]
    if not ops:
        return False
    compiles = _Compiles(function)
    for op in ops:
        if not op.operands:
            raise op.op_error("needs an operand for the program key")
        if op.has_attr(_SPLITS) and not compiles.give_key(op) and compiles.put_before(op):
            compiles.give_key(op)
    compiles.rebuild_divided()
    for op in ops:
        if op.has_attr(_CSR):
            compiles.give_key(op)
    for op in ops:
        if op.operands[0].defined_by("tf.Const"):
            raise op.error("Couldn't find a program key to insert into this op.")
    return True


class _Compiles:
    """The compiles of a function, in textual order."""

    def __init__(self, function: Operation) -> None:
        self._function = function
        self._ops = function.walk(COMPILE)
        self._divided: dict[Operation, set[Value]] = {}
        """Each launch that ops have left, with the values that they took when they did."""

    def give_key(self, op: Operation) -> bool:
        around = {each.block: each for each in (op, *op.ancestors()) if each.block is not None}
        for compile in self._ops:
            beside = next(each for each in (compile, *compile.ancestors()) if each.block in around)
            assert beside.block is not None
            if around[beside.block].is_before(beside):
                break
            if len(compile.results) > 1 and beside is not around[beside.block]:
                key: Value | None = compile.results[1]
                while key is not None and key.block not in around:
                    key = _outside(key)
                if key is not None:
                    op.set_operand(0, key)
                    return True
        return False

    def put_before(self, op: Operation) -> bool:
        """Move the next compile launch up, or else the op down, out of its launch."""
        anchor = op.parent if op.parent is not None and op.parent.name == LAUNCH else op
        launches = (each.parent for each in self._ops if each.parent and each.parent.name == LAUNCH)
        later = (launch for launch in launches if launch.block is anchor.block and anchor.is_before(launch))
        if (compiler := next(later, None)) is None:
            return False
        if anchor is op:
            compiler.move_before(op)
            moved = compiler
        else:
            moved = launch_ops(_with_dependents(op), Builder.after(compiler), anchor.string("device", ""))
            taken = self._divided.setdefault(anchor, set())
            taken.update(operand for inner in moved.walk() for operand in inner.operands)
        if moved.walk(COMPILE):
            self._ops = self._function.walk(COMPILE)
        return True

    def rebuild_divided(self) -> None:
        """Only now does each such launch return what the ops that left it use."""
        for launch, taken in self._divided.items():
            ops = contents(launch)
            taken.update(launch.body.terminator.operands)
            returned = [result for op in ops for result in op.results if result in taken]
            launch_ops(ops, Builder.before(launch), launch.string("device", ""), returned)
            launch.replace_with(launch.body.terminator.operands)


def _with_dependents(first: Operation) -> list[Operation]:
    """The op and those of its block that depend on it, in order, but for the terminator."""
    block = first.block
    assert block is not None

    def users(op: Operation) -> list[Operation]:
        return [user for user in map(block.ancestor_of, op.users()) if user and user is not block.terminator]

    return in_block_order(post_order([first], users))


def _outside(value: Value) -> Value | None:
    """What stands for the value outside its region, if it is returned."""
    assert value.block is not None
    last, wrapper = value.block.terminator, value.block.parent
    positions = [index for user, index in value.uses() if user is last]
    if wrapper is None or last.name != RETURN or not positions:
        return None
    if wrapper.name not in (LAUNCH, REPLICATE):
        report(wrapper.op_error("Unsupported wrapper op."))
        return None
    return wrapper.results[positions[-1] * (replica_count(wrapper) if wrapper.name == REPLICATE else 1)]
