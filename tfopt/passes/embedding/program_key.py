"""Give the compiled program's key to the host ops that prepare embedding inputs.

    "tf.Prepare"(%none, %ids) {mini_batch_splits}          %status, %key = launch { "tf._TPUCompileMlir" }
    %status, %key = launch { "tf._TPUCompileMlir" }   =>   "tf.Prepare"(%key, %ids) {mini_batch_splits}

An op with `mini_batch_splits` or `mini_batch_in_csr` takes the key of the first compile before it as operand
0. For the former, a later compile moves up; or, if the op is in a launch, it and its dependents move down.
"""

from collections.abc import Sequence

from tfopt.dialects.tf_device import replica_count
from tfopt.dialects.tf_executor.islands import contents, producers
from tfopt.ir import Builder, Operation, Value, report
from tfopt.passes.device.launches import LAUNCH, REPLICATE, RETURN, launch_ops
from tfopt.passes.device.tpu_ops import COMPILE

_SPLITS, _CSR = "mini_batch_splits", "mini_batch_in_csr"


def run(function: Operation) -> bool:
    ops = [
        op for op in function.regions[0].walk(post_order=True) if op.has_attr(_SPLITS) or op.has_attr(_CSR)
    ]
    compiles = function.walk(COMPILE) if ops else []
    for op in ops:
        if not op.operands:
            raise op.op_error("needs an operand for the program key")
        if op.has_attr(_SPLITS) and not _take_key(op, compiles) and _move_after_compile(op, compiles):
            compiles = function.walk(COMPILE) if len(compiles) > 1 else compiles
            _take_key(op, compiles)
    for op in ops:
        if op.has_attr(_CSR):
            _take_key(op, compiles)
    for op in ops:
        if op.operands[0].defined_by("tf.Const"):
            raise op.error("Couldn't find a program key to insert into this op.")
    return bool(ops)


def _take_key(op: Operation, compiles: Sequence[Operation]) -> bool:
    around = {each.block: each for each in (op, *op.ancestors()) if each.block is not None}
    for compile in compiles:
        beside = next(each for each in (compile, *compile.ancestors()) if each.block in around)
        assert beside.block is not None
        if len(compile.results) > 1 and beside.is_before(around[beside.block]):
            key: Value | None = compile.results[1]
            while key is not None and key.block not in around:
                key = _outside(key)
            if key is not None:
                op.set_operand(0, key)
                return True
    return False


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


def _move_after_compile(op: Operation, compiles: Sequence[Operation]) -> bool:
    anchor = op.parent if op.parent is not None and op.parent.name == LAUNCH else op
    for compiler in (compile.parent for compile in compiles):
        if (
            compiler
            and compiler.name == LAUNCH
            and compiler.block is anchor.block
            and anchor.is_before(compiler)
        ):
            if anchor is op:
                compiler.move_before(op)
            else:
                _divide(anchor, op, compiler)
            return True
    return False


def _divide(launch: Operation, first: Operation, compiler: Operation) -> None:
    """Move `first` and its dependents from `launch` to a new launch after `compiler`."""
    late = {first: None}
    for op in contents(launch):
        if any(producer in late for producer in producers(op)):
            late[op] = None
    device = launch.string("device", "")
    launch_ops([op for op in contents(launch) if op not in late], Builder.before(launch), device)
    launch_ops(list(late), Builder.after(compiler), device)
    launch.replace_with(launch.body.terminator.operands)
