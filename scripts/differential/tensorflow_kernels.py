"""Run ops in TensorFlow, for diff_kernels.py: a pickled list of calls on stdin, their results to a file.

A call is an op's name, its operands and its attributes. A result is a list of arrays, and then the values of
any variables, or else an error's text. Where the CPU kernels lack a layout or a dilation, or shift
the windows, XLA answers.
"""

import contextlib
import multiprocessing
import os
import pickle
import re
import signal
import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensorflow.core.framework.types_pb2 import DataType
from tensorflow.python.eager import context, execute
from tensorflow.python.framework import op_def_registry

LACKING = re.compile(
    r"only support|not (yet |currently )?support|[Oo]nly NHWC|not find device|channels in filter"
)
SECONDS_FOR_A_CALL = 30


def attribute(kind: str, value: object) -> object:
    if kind.startswith("list("):
        return [attribute(kind[5:-1], item) for item in value]
    return DataType.Value(value) if kind == "type" else value


def call(name: str, operands: list, attributes: dict, count: int, is_compiled: bool) -> list:
    kinds = {each.name: each.type for each in op_def_registry.get(name).attr}
    flat = [item for key, value in attributes.items() for item in (key, attribute(kinds[key], value))]
    tensors = [tf.constant(array, tf.as_dtype(DataType.Value(dtype))) for array, dtype, _ in operands]
    held = [
        tf.Variable(tensor) if operand[2] else tensor
        for tensor, operand in zip(tensors, operands, strict=True)
    ]
    if is_compiled:
        results = compiled(name, tensors, dict(zip(flat[::2], flat[1::2], strict=True)))
    else:
        inputs = [getattr(each, "handle", each) for each in held]
        results = execute.execute(name.encode(), count, inputs, tuple(flat), context.context()) or []
    return [
        np.asarray(each.numpy(), each.dtype.as_numpy_dtype)
        for each in (*results, *(each for each in held if isinstance(each, tf.Variable)))
    ]


def compiled(name: str, tensors: list, attributes: dict) -> list:
    definition = op_def_registry.get(name)
    derived = {each.type_attr for each in definition.input_arg}
    keywords = {key: value for key, value in attributes.items() if key not in derived}
    keywords |= {each.name: tensor for each, tensor in zip(definition.input_arg, tensors, strict=True)}
    function = tf.function(lambda: getattr(tf.raw_ops, name)(**keywords), jit_compile=True, autograph=False)
    return tf.nest.flatten(function())


def may_shift(attributes: dict) -> bool:
    """In 3D, the CPU kernels let `SAME` padding go below 0. That takes a stride of 2 more than the window."""
    strides = attributes.get("strides", [])
    window = attributes.get("ksize", attributes.get("ksizes", 1))
    return len(strides) == 5 and attributes["padding"] == "SAME" and np.subtract(strides, window).max() > 1


def answer(name: str, operands: list, attributes: dict, count: int, may_compile: bool) -> list | str:
    if name == "ExtractVolumePatches" and may_shift(attributes):
        return "UnimplementedError: XLA has no such kernel"
    ignores_dilations = "Depthwise" in name and max(attributes["dilations"]) > 1
    try:
        try:
            return call(name, operands, attributes, count, ignores_dilations or may_shift(attributes))
        except tf.errors.OpError as error:
            if not (may_compile and LACKING.search(error.message)):
                raise
            try:
                return call(name, operands, attributes, count, is_compiled=True)
            except Exception:
                raise error from None
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def main() -> None:
    """Some kernels abort the process, so a forked copy runs the calls, and the next one takes over."""
    calls = pickle.load(sys.stdin.buffer)
    answers = []
    while len(answers) < len(calls):
        reader, writer = multiprocessing.Pipe(duplex=False)
        if not (child := os.fork()):
            for each in calls[len(answers) :]:
                signal.alarm(SECONDS_FOR_A_CALL)
                writer.send(answer(*each))
            os._exit(0)
        writer.close()
        with contextlib.suppress(EOFError):
            while True:
                answers.append(reader.recv())
        if os.waitpid(child, 0)[1]:
            answers.append("Crash")
    Path(sys.argv[1]).write_bytes(pickle.dumps(answers))


if __name__ == "__main__":
    main()
