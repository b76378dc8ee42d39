"""What a kernel gets, how it declines, and that folding is only one of its callers."""

import functools

import numpy as np
import pytest

import tfopt
from tfopt.interpreter.evaluation import FOLDING, evaluate
from tfopt.interpreter.folding import fold
from tfopt.interpreter.policy import KernelPolicy, OverBudget, Unsupported, allow_steps, require_supported
from tfopt.interpreter.running import run_op
from tfopt.ir.arrays import to_array
from tfopt.opdefs import Dialect, Refusal, constant_of, require

ANYTHING = KernelPolicy()
HANDLE = "tensor<!tf_type.resource<tensor<i32>>>"

RUN = Dialect(
    "run",
    rows="""
    run.scale (x: any) -> (y: any) Pure
    run.negate (x: any) -> (y: any) Pure
    run.wrapped (x: any) -> (y: any) Pure
    run.pick (x: any) -> (y: any) Pure
    run.noisy (x: any) -> (y: any)
    run.variable () -> (handle: any)
    run.assign (handle: any, value: any) -> ()
    run.read (handle: any) -> (value: any)
    """,
)
RUN.kernel("negate noisy")(np.negative)


@RUN.kernel("scale")
def scale(x, *, factor, offset=0):
    return x * factor + offset


@RUN.kernel("wrapped")
@functools.wraps(scale)
def wrapped(*operands, **attributes):
    return scale(*operands, **attributes)


@RUN.kernel("pick")
def pick(x):
    require(x != 1, "refuses 1")
    require_supported(x != 2, "2")
    allow_steps(1 << int(x))
    return [10][int(x)]


@RUN.kernel("variable")
def variable(op, state):
    state[op.string("name")] = None
    return op.string("name")


@RUN.kernel("assign")
def assign(state, handle, value):
    state[handle.item()] = value


@RUN.kernel("read")
def read(state, handle):
    return state[handle.item()]


def on_constants(name, constants, result, attributes=""):
    """The op, on constants that are given as `("[1, 2]", "2xi32")`."""
    types = [f"tensor<{type}>" for _, type in constants]
    lines = [
        f'%{index} = "tf.Const"() {{value = dense<{value}> : {type}}} : () -> {type}'
        for index, ((value, _), type) in enumerate(zip(constants, types, strict=True))
    ]
    operands = ", ".join(f"%{index}" for index in range(len(constants)))
    lines.append(f'%op = "{name}"({operands}) {{{attributes}}} : ({", ".join(types)}) -> tensor<{result}>')
    return tfopt.parse("\n".join(lines)).walk(name)[0]


def run(op, policy=ANYTHING):
    return run_op(op, [to_array(constant_of(operand)) for operand in op.operands], policy)


@pytest.mark.parametrize(
    ("name", "attributes", "expected"),
    [
        ("run.scale", "factor = 3", [3, 6]),
        ("run.scale", "factor = 3, offset = 1", [4, 7]),
        ("run.wrapped", "factor = 2", [2, 4]),
        ("run.negate", "", [-1, -2]),
    ],
)
def test_a_kernel_from_outside_gives_folding(name, attributes, expected):
    [constant] = fold(on_constants(name, [("[1, 2]", "2xi32")], "2xi32", attributes))
    assert str(constant) == f"dense<{expected}> : tensor<2xi32>"


def test_a_missing_attribute_is_refused():
    with pytest.raises(Refusal, match="requires attribute 'factor'"):
        run(on_constants("run.scale", [("1", "i32")], "i32"))


def test_an_op_with_effects_runs_but_does_not_fold():
    op = on_constants("run.noisy", [("1", "i32")], "i32")
    assert run(op) == [-1]
    assert fold(op) is None


@pytest.mark.parametrize(("value", "decline"), [(1, Refusal), (2, Unsupported), (40, OverBudget)])
def test_an_op_stays_if_its_kernel_declines(value, decline):
    op = on_constants("run.pick", [(value, "i32")], "i32")
    with pytest.raises(decline):
        run(op, FOLDING)
    assert fold(op) is None


def test_a_bug_in_a_kernel_is_not_swallowed():
    with pytest.raises(IndexError):
        fold(on_constants("run.pick", [("3", "i32")], "i32"))


def test_kernels_share_handles_and_state():
    module = tfopt.parse(f"""
        %0 = "run.variable"() {{name = "v"}} : () -> {HANDLE}
        %1 = "run.read"(%0) : ({HANDLE}) -> tensor<i32>
        "run.assign"(%0, %1) : ({HANDLE}, tensor<i32>) -> ()
    """)
    making, assigning, reading = (module.walk(f"run.{name}")[0] for name in ("variable", "assign", "read"))
    state = {}
    [handle] = run_op(making, [], ANYTHING, state)
    assert run_op(assigning, [handle, np.array(7, np.int32)], ANYTHING, state) == []
    assert run_op(reading, [handle], ANYTHING, state) == [7]
    with pytest.raises(Unsupported, match="state"):
        run_op(reading, [handle], ANYTHING)
    assert evaluate(making, []) is None


def test_types_without_a_cpu_kernel_run_but_do_not_fold():
    op = on_constants("tf.Reciprocal", [("1", "i32")], "i32")
    assert run(op) == [1]
    assert fold(op) is None


def test_an_uncertain_result_runs_but_does_not_fold():
    op = on_constants("tf.Erf", [("0x7F800000", "f32")], "f32")
    assert run(op) == [1]
    assert fold(op) is None


@pytest.mark.parametrize(
    ("name", "constants", "message"),
    [
        ("tf.Div", [("1", "i32"), ("0", "i32")], "by zero"),
        ("tf.GatherV2", [("[1, 2]", "2xi32"), ("-1", "i32"), ("0", "i32")], r"not in \[0, 2\)"),
    ],
)
def test_a_refusal_says_why(name, constants, message):
    with pytest.raises(Refusal, match=message):
        run(on_constants(name, constants, "*xi32"))


def test_the_axis_that_numpy_takes_for_none_is_refused():
    op = on_constants("tf.ConcatV2", [("1", "1x2xi32"), ("2", "1x2xi32"), ("0", "i32")], "*xi32")
    piece = np.ones((1, 2), np.int32)
    with pytest.raises(Refusal):
        run_op(op, [piece, piece, np.array(-(2**31), np.int32)], ANYTHING)
