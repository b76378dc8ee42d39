"""Variables, shared functions, invariant code and v1 control flow."""

from scaling_cases import cases
from scaling_cases.text import DATA, HANDLE, chain, cluster, keep, main

READ = f'"tf.ReadVariableOp"(%v{{0}}) : ({HANDLE}) -> {DATA}'
LIST = f"tensor<!tf_type.variant<{DATA}>>"
OPTIONAL = "tensor<!tf_type.variant>"
LAYOUT = "output_shapes = [#tf_type.shape<>], output_types = [f32]"


def _handle(step: int) -> str:
    return f'%v{step} = "tf.VarHandleOp"() {{container = "", shared_name = "v{step}"}} : () -> {HANDLE}'


def updates(size: int) -> str:
    update = f'"tf.AssignAddVariableOp"(%v, %x) : ({HANDLE}, {DATA}) -> ()'
    return main(cluster([update] * (size // 3)), f", %v: {HANDLE}")


def dead_chain(size: int) -> str:
    return main(cluster(chain("tf.Exp", size)))


def handles(size: int) -> str:
    write = f'"tf.AssignVariableOp"(%v{{0}}, %{{0}}) : ({HANDLE}, {DATA}) -> ()'
    return main(
        f"{_handle(step)}\n%{step} = {READ.format(step)}\n{write.format(step)}" for step in range(size // 3)
    )


def forwarded_handle(size: int) -> str:
    steps = range(size // 2)
    reads = [f'"tf.ReadVariableOp"(%{step}) : ({HANDLE}) -> {DATA}' for step in steps]
    return main([_handle(0), *chain("tf.Cast", len(steps), first="%v0", type=HANDLE), *reads])


def iterators(size: int) -> str:
    return main([f'"tf.AnonymousIteratorV3"() {{{LAYOUT}}} : () -> tensor<!tf_type.resource>'] * size)


def optionals(size: int) -> str:
    steps = range(size // 3)
    pair = f"""%o{{0}} = "tf.OptionalFromValue"(%x) : ({DATA}) -> {OPTIONAL}
%{{0}} = "tf.OptionalGetValue"(%o{{0}}) : ({OPTIONAL}) -> {DATA}"""
    return main([*map(pair.format, steps), *(keep([step]) for step in steps)])


def reductions(size: int) -> str:
    attributes = f'f = @step, Tstate = [f32], Targuments = [], {LAYOUT}, _xla_compile_device_type = "TPU"'
    reduction = f'"tf.ReduceDataset"(%d, %x) {{{attributes}}} : ({OPTIONAL}, {DATA}) -> {DATA}'
    step = f"func.func private @step({DATA}, {DATA}) -> {DATA}"
    return main([reduction] * (size // 10), f", %d: {OPTIONAL}", step)


def shared_call_chain(size: int) -> str:
    """Each round of copying makes one more function shared."""
    count = size // 3
    links = [f"func.func @f{step}() {{\ncall @f{step + 1}() : () -> ()\nreturn\n}}" for step in range(count)]
    return main(["call @f0() : () -> ()"] * 2, rest="\n".join([*links, f"func.func private @f{count}()"]))


def shared_list(size: int) -> str:
    new = f'%l = "tf.EmptyTensorList"(%i, %i) : (tensor<i32>, tensor<i32>) -> {LIST}'
    return main([new, *[f'"tf.Keep"(%l) : ({LIST}) -> ()'] * size])


def invariant_reads(size: int) -> str:
    steps = range(size // 3)
    body = [f'%r{n} = {READ.format(n)}\n%{n} = "tf.Exp"(%x) : ({DATA}) -> {DATA}' for n in steps]
    start = '"tf.WhileRegion"() ({\n"tf.Yield"(%p) : (tensor<i1>) -> ()\n}, {'
    end = '"tf.Yield"() : () -> ()\n}) {is_stateless = false, shape_invariant} : () -> ()'
    return main([*map(_handle, steps), start, *body, end])


def _graph(lines: list[str]) -> str:
    return main(["tf_executor.graph {", *lines, "tf_executor.fetch", "}"])


def _conditional(step: int, operand: str) -> str:
    return f"""%s{step}:3 = tf_executor.Switch {operand}, %p : {DATA}
%n{step}:2 = tf_executor.island wraps "tf.Neg"(%s{step}#1) : ({DATA}) -> {DATA}
%m{step}:3 = tf_executor.Merge %s{step}#0, %n{step}#0 : {DATA}"""


def conditionals_in_a_row(size: int) -> str:
    return _graph([_conditional(step, f"%m{step - 1}#0" if step else "%x") for step in range(size // 10)])


def one_wide_conditional(size: int) -> str:
    return _graph([_conditional(step, "%x") for step in range(size // 4)])


def one_wide_loop(size: int) -> str:
    condition = """%go:2 = tf_executor.Enter %p frame "loop" constant : tensor<i1>
%cond:2 = tf_executor.LoopCond %go#0 : tensor<i1>"""
    variable = f"""%e{{0}}:2 = tf_executor.Enter %x frame "loop" : {DATA}
%n{{0}}:3 = tf_executor.NextIteration.Source : {DATA}
%m{{0}}:3 = tf_executor.Merge %e{{0}}#0, %n{{0}}#0 : {DATA}
%s{{0}}:3 = tf_executor.Switch %m{{0}}#0, %cond#0 : {DATA}
tf_executor.NextIteration.Sink [%n{{0}}#1] %s{{0}}#1 : {DATA}
%o{{0}}:2 = tf_executor.Exit %s{{0}}#0 : {DATA}"""
    return _graph([condition, *map(variable.format, range(size // 6))])


CASES = cases(
    {
        "tf-device-decompose-resource-ops": [updates],
        "tf-device-decompose-resource-ops-in-cluster": [updates, dead_chain],
        "tf-promote-resources-to-args": [handles],
        "tf-promote-var-handles-to-args": [handles],
        "tf-localize-var-handles": [forwarded_handle],
        "tf-name-anonymous-iterators": [iterators],
        "tf-decompose-optionals": [optionals],
        "tf-decompose-reduce-dataset": [reductions],
        "tf-guarantee-all-funcs-one-use": [shared_call_chain],
        "tf-drop-while-shape-invariant": [invariant_reads],
        "tf-replicate-tensor-list-init-ops": [shared_list],
        "loop-invariant-code-motion": [invariant_reads],
        "tf-hoist-loop-invariant": [invariant_reads],
        "tf-functionalize-control-flow": [conditionals_in_a_row, one_wide_conditional, one_wide_loop],
    }
)
