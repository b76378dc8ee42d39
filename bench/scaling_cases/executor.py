"""Executor graphs. In a chain each op needs the one before it; in a wide graph few ops need each other."""

from collections.abc import Sequence

from scaling_cases import cases
from scaling_cases.text import DATA, HANDLE

ARGUMENTS = f"%x: {DATA}, %var: {HANDLE}"

# The name of the result, if there is one, and the op.
Ops = list[tuple[str, str]]


def _read(handle: str) -> str:
    return f'"tf.ReadVariableOp"({handle}) : ({HANDLE}) -> {DATA}'


def _write(handle: str, value: str) -> str:
    return f'"tf.AssignVariableOp"({handle}, {value}) : ({HANDLE}, {DATA}) -> ()'


def _add(left: str, right: str, cluster: int | None = None) -> str:
    marks = "" if cluster is None else f'_xla_compile_device_type = "TPU", _replication_info = "c{cluster}"'
    return f'"tf.AddV2"({left}, {right}) {{{marks}}} : ({DATA}, {DATA}) -> {DATA}'


def _chain(size: int) -> Ops:
    """A running sum that goes through one variable, all in one TPU cluster."""
    ops: Ops = []
    for step in range(size // 4):
        ops += [
            (f"%read{step}", _read("%var")),
            (f"%copy{step}", f'"tf.Identity"({f"%sum{step - 1}" if step else "%x"}) : ({DATA}) -> {DATA}'),
            (f"%sum{step}", _add(f"%copy{step}", "%x", cluster=0)),
            ("", _write("%var", f"%read{step}")),
        ]
    return ops


def _wide(size: int) -> Ops:
    """Independent updates, each with a variable and a TPU cluster of its own."""
    ops: Ops = []
    for step in range(size // 5):
        ops += [
            (f"%var{step}", f'"tf.VarHandleOp"() {{shared_name = "v{step}"}} : () -> {HANDLE}'),
            (f"%read{step}", _read(f"%var{step}")),
            (f"%part{step}", _add(f"%read{step}", "%x", cluster=step)),
            (f"%sum{step}", _add(f"%part{step}", "%x", cluster=step)),
            ("", _write(f"%var{step}", f"%sum{step}")),
        ]
    return ops


def _last_value(ops: Ops) -> str:
    return next((name for name, _ in reversed(ops) if name), "%x")


def _plain(ops: Ops) -> str:
    return "\n".join(f"{name} = {op}" if name else op for name, op in ops)


def _function(name: str, body: str, result: str) -> str:
    types = f"{DATA}, {HANDLE}"
    return f"func.func @{name}({ARGUMENTS}) -> ({types}) {{\n{body}\nreturn {result}, %var : {types}\n}}\n"


def _graph(name: str, body: str, result: str, controls: Sequence[str] = ()) -> str:
    types = [DATA, *["!tf_executor.control"] * len(controls)]
    fetch = f"tf_executor.fetch {', '.join([result, *controls])} : {', '.join(types)}"
    return _function(name, f"%graph = tf_executor.graph {{\n{body}\n{fetch}\n}}", "%graph")


def _one_island(ops: Ops) -> str:
    body = f"{_plain(ops)}\ntf_executor.yield {_last_value(ops)} : {DATA}"
    return _graph("f", f"%island, %done = tf_executor.island {{\n{body}\n}}", "%island", ["%done"])


def _islands(ops: Ops, chained: bool) -> str:
    """One island an op. Controls link each island to the next, or else every other write to the fetch."""
    lines = []
    for index, (name, op) in enumerate(ops):
        results = f"{name}, %c{index}" if name else f"%c{index}"
        lines.append(
            f"{results} = tf_executor.island({f'%c{index - 1}' if chained and index else ''}) wraps {op}"
        )
    writes = [f"%c{index}" for index, (name, _) in enumerate(ops) if not name]
    return _graph("f", "\n".join(lines), _last_value(ops), writes[-1:] if chained else writes[::2])


def _looped(body: str) -> str:
    """A loop whose body is the function `f`."""
    types = f"({DATA}, {HANDLE})"
    loop = f'"tf.While"(%x, %var) {{cond = @cond, body = @f, is_stateless = false}} : {types} -> {types}'
    condition = f"%graph = tf_executor.graph {{ tf_executor.fetch %x : {DATA} }}\nreturn %graph : {DATA}"
    caller = _graph("main", f"%loop:2, %done = tf_executor.island wraps {loop}", "%loop#0")
    return f"{caller}{body}func.func @cond({ARGUMENTS}) -> {DATA} {{\n{condition}\n}}\n"


def plain_chain(size: int) -> str:
    ops = _chain(size)
    return _function("f", _plain(ops), _last_value(ops))


def plain_wide(size: int) -> str:
    ops = _wide(size)
    return _function("f", _plain(ops), _last_value(ops))


def one_island_chain(size: int) -> str:
    return _one_island(_chain(size))


def one_island_wide(size: int) -> str:
    return _one_island(_wide(size))


def graph_chain(size: int) -> str:
    return _islands(_chain(size), chained=True)


def graph_wide(size: int) -> str:
    return _islands(_wide(size), chained=False)


def loop_chain(size: int) -> str:
    return _looped(graph_chain(size))


def loop_wide(size: int) -> str:
    return _looped(graph_wide(size))


def tpu_chain(size: int) -> str:
    """Without control edges, which would tie the cluster in a cycle with the ops around it."""
    return _islands(_chain(size), chained=False)


def parallel_wide(size: int) -> str:
    """Each update is in a parallel group of its own."""
    ops = [
        (
            name,
            op.replace(") : (", f') {{_parallel_execution_ids = "p{index}:0"}} : (', 1) if not name else op,
        )
        for index, (name, op) in enumerate(_wide(size))
    ]
    return _islands(ops, chained=False)


_INPUTS = {
    "tf-functional-to-executor-conversion": [plain_chain, plain_wide],
    "tf-executor-to-functional-conversion": [graph_chain, graph_wide],
    "tf-executor-graph-pruning": [graph_chain, graph_wide],
    "tf-executor-island-coarsening": [graph_chain, graph_wide],
    "tf-executor-tpu-v1-island-coarsening": [tpu_chain, graph_wide],
    "tf-executor-break-up-islands": [one_island_chain, one_island_wide],
    "tf-executor-split-into-island-per-op": [one_island_chain, one_island_wide],
    "tf-executor-update-control-dependencies": [graph_chain, graph_wide, parallel_wide],
    "tf-executor-check-control-dependencies": [graph_chain, graph_wide],
    "tf-executor-convert-control-to-data-outputs": [loop_chain, loop_wide],
    "tf-test-resource-alias-analysis": [plain_chain, plain_wide],
    "tf-test-side-effect-analysis": [plain_chain, plain_wide],
}
CASES = cases(_INPUTS)
