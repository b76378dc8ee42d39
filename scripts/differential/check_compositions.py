"""Check in TensorFlow what models compute after `-tfr-expand`.

    check_compositions.py

Run it with a Python that has TensorFlow, and with `tfopt` on the path. The example is compared with numpy.
Other graphs are built of standard ops, some of which are then renamed, so that only a composition defines
them: in v1 and v2 control flow, in functions, and among updates of a variable.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import numpy as np
import tensorflow as tf

EXAMPLE = Path(__file__).parents[2] / "examples/compositions"
X = np.array([[1, 2, 3], [-1, 0.5, -2], [0.25, 0, 0]], np.float32)
v1 = tf.compat.v1

RENAMED = {"Maximum": "MaximumN", "Square": "MySquare", "TopKV2": "MyTop", "AssignAddVariableOp": "MyAdd"}
LIBRARY = """
tfr.func @tf__my_square(%x: !tfr.tensor) -> !tfr.tensor {
  %two = arith.constant 2 : i64
  %type = tfr.get_element_type %x -> !tfr.attr
  %exponent = tfr.call @tf__const(%two, %type) : (i64, !tfr.attr) -> !tfr.tensor
  %y = tfr.call @tf__pow(%x, %exponent) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
tfr.func @tf__my_top(%x: !tfr.tensor, %k: !tfr.tensor)
    -> (!tfr.tensor {tfr.name = "values"}, !tfr.tensor {tfr.name = "indices"})
    attributes {sorted, index_type} {
  %y:2 = tfr.call @tf__top_k_v2(%x, %k) : (!tfr.tensor, !tfr.tensor) -> (!tfr.tensor, !tfr.tensor)
  tfr.return %y#0, %y#1 : !tfr.tensor, !tfr.tensor
}
tfr.func @tf__my_add(%variable: !tfr.tensor, %x: !tfr.tensor, %dtype: !tfr.attr {tfr.name = "dtype"}) {
  %old = tfr.call @tf__read_variable_op(%variable, %dtype) : (!tfr.tensor, !tfr.attr) -> !tfr.tensor
  %new = tfr.call @tf__add_v2(%old, %x) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  tfr.call @tf__assign_variable_op(%variable, %new) : (!tfr.tensor, !tfr.tensor) -> ()
  tfr.return
}
"""


def ranked(x: Any) -> Any:
    top = tf.math.top_k(tf.square(x), 2)
    return tf.cast(top.indices, tf.float32) - top.values


def branches(x: Any) -> Any:
    return [tf.cond(x[row, 0] > 0, lambda: tf.square(x), lambda: tf.maximum(x, 1.0)) for row in (0, 1)]


def loop(x: Any) -> Any:
    def step(trip: Any, y: Any) -> Any:
        return trip + 1, tf.maximum(tf.square(x), y) * 0.5 + branches(y)[1] * 0.1

    return tf.while_loop(lambda trip, _: tf.square(tf.cast(trip, tf.float32)) < 9, step, [0, x])[1]


def updates(x: Any) -> Any:
    variable = tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=X.shape, shared_name="v")
    last = tf.raw_ops.AssignVariableOp(resource=variable, value=x)
    for factor in (2.0, 3.0, 5.0):
        with tf.control_dependencies([last]):
            last = tf.raw_ops.AssignAddVariableOp(resource=variable, value=x * factor)
    with tf.control_dependencies([last]):
        return tf.raw_ops.ReadVariableOp(resource=variable, dtype=tf.float32)


CASES: dict[str, Callable[[Any], Any]] = {
    "two outputs": ranked,
    "two outputs in a function": lambda x: tf.function(ranked, autograph=False)(x),
    "branches": branches,
    "loop": loop,
    "updates": updates,
    "updates in a function": lambda x: tf.function(updates, autograph=False)(x),
}


def result_of(graph_def: Any) -> Any:
    with tf.Graph().as_default(), v1.Session() as session:
        tf.import_graph_def(graph_def, name="")
        return session.run("y:0", {"x:0": X})


def expanded(model: Path, folder: Path) -> Any:
    libraries = [f"-tfr-library={each}" for each in (EXAMPLE / "my_ops.mlir", folder / "more.mlir")]
    subprocess.run(["tfopt", model, *libraries, "-tfr-expand", "-o", folder / "plain.pb"], check=True)
    return v1.GraphDef.FromString((folder / "plain.pb").read_bytes())


def agrees(name: str, found: Any, expected: Any) -> bool:
    is_same = found.shape == expected.shape and np.allclose(found, expected, rtol=1e-5, atol=1e-6)
    print(f"{'ok  ' if is_same else 'FAIL'} {name}")
    return bool(is_same)


def check_example(folder: Path) -> bool:
    dense = X @ np.array([[1, -2], [0.5, 0.25], [-1.5, 3]]) + [0.5, -1]
    expected = np.maximum.reduce([dense, np.tanh(dense), -np.maximum(dense, 0)])
    return agrees("the example", result_of(expanded(EXAMPLE / "model.pbtxt", folder)), expected)


def check_case(name: str, build: Callable[[Any], Any], folder: Path) -> bool:
    with tf.Graph().as_default() as graph:
        tf.identity(build(v1.placeholder(tf.float32, X.shape, "x")), "y")
    graph_def = graph.as_graph_def()
    expected = result_of(graph_def)
    for nodes in (graph_def.node, *(function.node_def for function in graph_def.library.function)):
        for node in nodes:
            node.op = RENAMED.get(node.op, node.op)
    (folder / "custom.pb").write_bytes(graph_def.SerializeToString())
    return agrees(name, result_of(expanded(folder / "custom.pb", folder)), expected)


def main() -> int:
    v1.disable_eager_execution()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "more.mlir").write_text(LIBRARY)
        verdicts = [check_example(folder)]
        verdicts += [check_case(name, build, folder) for name, build in CASES.items()]
        v1.disable_control_flow_v2()
        verdicts += [check_case(f"v1 {name}", CASES[name], folder) for name in ("branches", "loop")]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
