"""Writing a case as a SavedModel, with its inputs and with what TensorFlow computes from them."""

import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tensorflow as tf

tf.get_logger().setLevel("ERROR")

CASES: dict[str, Callable] = {}


def case(build: Callable) -> Callable:
    """`build` puts its state on a module, and returns a function and the arrays to call that with."""
    CASES[build.__name__] = build
    return build


def sample(*shape: int, low: float = -1, high: float = 1, dtype: type = np.float32) -> np.ndarray:
    random = np.random.default_rng(zlib.crc32(repr((shape, low, high)).encode()))
    return random.uniform(low, high, shape).astype(dtype)


def export(name: str, folder: Path) -> None:
    tf.keras.utils.set_random_seed(0)
    module = tf.Module()
    function, *arrays = CASES[name](module)
    inputs = {f"x{index}": np.asarray(each) for index, each in enumerate(arrays)}
    specs = [tf.TensorSpec(each.shape, each.dtype, key) for key, each in inputs.items()]

    @tf.function(input_signature=specs, autograph=False)
    def serve(*values):
        return {f"y{index:02}": each for index, each in enumerate(tf.nest.flatten(function(*values)))}

    tf.saved_model.save(module, str(folder / "model"), serve)
    np.savez(folder / "inputs.npz", **inputs)
    np.savez(folder / "variables.npz", **_variables_after_a_call(folder / "model", inputs))
    np.savez(folder / "outputs.npz", **serve(*inputs.values()))


def _variables_after_a_call(model: Path, inputs: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A session knows them by the names that they have in the graph."""
    with tf.Graph().as_default() as graph, tf.compat.v1.Session() as session:
        signature = tf.compat.v1.saved_model.load(session, ["serve"], str(model)).signature_def[
            "serving_default"
        ]
        reads = {
            op.get_attr("shared_name").decode(): tf.raw_ops.ReadVariableOp(
                resource=op.outputs[0], dtype=op.get_attr("dtype")
            )
            for op in graph.get_operations()
            if op.type == "VarHandleOp"
        }
        feeds = {signature.inputs[key].name: array for key, array in inputs.items()}
        session.run([each.name for each in signature.outputs.values()], feeds)
        return session.run(reads)
