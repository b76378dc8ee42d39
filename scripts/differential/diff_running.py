"""Run programs with state and control flow in tfopt and in TensorFlow: diff_running.py [--graphs N] [NAME...]

Run it with a Python that has TensorFlow. The cases here cover the stateful kernels. The seeded random graphs
are those of check_meaning.py, and each must also pass -check-results under the standard pipeline.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tensorflow as tf
from model_checks import random_models
from model_checks.graphs import v1_control_flow
from model_checks.models import new_session
from model_checks.programs import Plan

v1, raw = tf.compat.v1, tf.raw_ops
FEEDS = {"x": np.float32([0.5, -2]), "y": np.float32([-1.25, 3])}
CASES = {}


def case(build):
    CASES[build.__name__] = build
    return build


@case
def stateless_random(x, y):
    floats = (tf.float16, tf.bfloat16, tf.float32, tf.float64)
    makers = (tf.random.stateless_uniform, tf.random.stateless_normal, tf.random.stateless_truncated_normal)
    old = (raw.StatelessRandomUniform, raw.StatelessRandomNormal, raw.StatelessTruncatedNormal)
    return [
        *(tf.cast(make([3, 7], [5, -9], dtype=each), tf.float64) for make in makers for each in floats),
        *(make(shape=[11], seed=[1, 2]) for make in old),
        *(tf.random.stateless_uniform([9], [3, 4], -7, 900, each) for each in (tf.int32, tf.int64)),
        *(tf.random.stateless_uniform([9], [3, 4], None, None, each) for each in (tf.int32, tf.uint64)),
        tf.random.stateless_normal([0, 2], [1, 1]),
    ]


@case
def seeded_random(x, y):
    makers = (raw.RandomUniform, raw.RandomStandardNormal, raw.TruncatedNormal)
    return [
        *(make(shape=[5, 3], dtype=tf.float32, seed=8, seed2=-3) for make in makers),
        raw.RandomUniformInt(shape=[6], minval=2, maxval=50, seed=1),
    ]


@case
def generator(x, y):
    state = v1.Variable(np.int64([-100, 4, 9]), use_resource=True)
    with tf.control_dependencies([state.initializer]):
        first = raw.RngReadAndSkip(resource=state.handle, alg=1, delta=tf.constant(5, tf.uint64))
    with tf.control_dependencies([first]):
        return [first, state.read_value()]


@case
def lists(x, y):
    of_floats = {"element_dtype": tf.float32}
    reserved = raw.TensorListReserve(element_shape=[-1], num_elements=3, **of_floats)
    filled = raw.TensorListSetItem(input_handle=reserved, index=1, item=x)
    pushed = raw.TensorListPushBack(input_handle=filled, tensor=y)
    pieces = raw.TensorListSplit(tensor=tf.concat([x, y], 0), element_shape=[-1], lengths=np.int64([1, 0, 3]))
    scattered = raw.TensorListScatterV2(tensor=[x, y], indices=[3, 0], element_shape=[2], num_elements=5)
    resized = raw.TensorListResize(input_handle=scattered, size=4)
    return [
        raw.TensorListStack(input_handle=pushed, element_shape=-1, **of_floats),
        raw.TensorListGetItem(input_handle=filled, index=0, element_shape=-1, **of_floats),
        raw.TensorListPopBack(input_handle=pushed, element_shape=-1, **of_floats)[1],
        raw.TensorListGather(input_handle=resized, indices=[3, 1, 0], element_shape=-1, **of_floats),
        *raw.TensorListConcatV2(
            input_handle=pieces, element_shape=-1, leading_dims=np.int64([]), **of_floats
        ),
        *raw.TensorListConcat(input_handle=pieces, **of_floats),
        raw.TensorListLength(input_handle=pushed),
        raw.TensorListElementShape(input_handle=reserved, shape_type=tf.int32),
    ]


@case
def list_index_out_of_range(x, y):
    items = raw.TensorListFromTensor(tensor=x, element_shape=np.int32([]))
    return [raw.TensorListGetItem(input_handle=items, index=2, element_shape=-1, element_dtype=tf.float32)]


def _loop_with_gradients(x, y):
    def step(total, item):
        return tf.cond(item > 0, lambda: tf.tanh(total * item), lambda: total * y + item)

    scanned = tf.scan(step, tf.concat([x, y], 0), x)
    return [scanned, *tf.gradients(tf.reduce_sum(scanned * scanned), [x, y])]


@case
def gradient_of_a_loop(x, y):
    return _loop_with_gradients(x, y)


@case
def gradient_of_a_v1_loop(x, y):
    with v1_control_flow():
        return _loop_with_gradients(x, y)


@case
def tensor_arrays(x, y):
    with v1_control_flow():
        array = tf.TensorArray(tf.float32, 0, dynamic_size=True, infer_shape=False, clear_after_read=False)
        array = array.split(tf.concat([x, y], 0), [3, 1]).write(2, x)
        return [array.concat(), array.size(), array.read(1)]


@case
def tensor_array_written_twice(x, y):
    with v1_control_flow():
        return [tf.TensorArray(tf.float32, 1).write(0, x).write(0, y).read(0)]


@case
def tables(x, y):
    fixed = raw.HashTableV2(key_dtype=tf.string, value_dtype=tf.int64)
    rows = raw.MutableHashTableOfTensorsV2(key_dtype=tf.int64, value_dtype=tf.float32, value_shape=[2])
    fill = raw.LookupTableImportV2(table_handle=fixed, keys=["a", "b"], values=np.int64([4, 5]))
    insert = raw.LookupTableInsertV2(table_handle=rows, keys=np.int64([4, 5]), values=[x, y])
    with tf.control_dependencies([fill, insert]):
        remove = raw.LookupTableRemoveV2(table_handle=rows, keys=np.int64([4]))
    with tf.control_dependencies([remove]):
        keys = raw.LookupTableFindV2(table_handle=fixed, keys=[["b", "c", "a"]], default_value=np.int64(-1))
        found = raw.LookupTableFindV2(table_handle=rows, keys=keys, default_value=[7.0, 8.0])
        return [keys, found, raw.LookupTableSizeV2(table_handle=rows)]


def write_case(build, path):
    with tf.Graph().as_default() as graph:
        results = build(*(v1.placeholder(tf.float32, [2], name) for name in FEEDS))
        outputs = [tf.identity(each, f"output{index}").op.name for index, each in enumerate(results)]
    path.write_bytes(graph.as_graph_def().SerializeToString())
    return outputs


def write_random_graph(seed, path):
    random_models.closed_graph_def(Plan(seed), path)
    return ["output0"]


def in_tensorflow(path, outputs):
    graph_def = v1.GraphDef.FromString(path.read_bytes())
    feeds = {node.name: FEEDS[node.name] for node in graph_def.node if node.name in FEEDS}
    np.savez(path.with_suffix(".in.npz"), **feeds)
    with new_session(False) as session:
        tf.import_graph_def(graph_def, name="")
        fed = {f"{name}:0": value for name, value in feeds.items()}
        return random_models.outcome(session.run, {name: f"{name}:0" for name in outputs}, fed)


def fault_in_running(path, outputs):
    expected, result = in_tensorflow(path, outputs), path.with_suffix(".out.npz")
    flags = ["--inputs", path.with_suffix(".in.npz"), f"-tf-output-arrays={','.join(outputs)}", "-o", result]
    ended = subprocess.run(["tfopt-run", path, *flags], capture_output=True, text=True)
    if isinstance(expected, str):
        is_refused = (
            ended.returncode == 1 and "Traceback" not in ended.stderr and "kernel" not in ended.stderr
        )
        return None if is_refused else f"does not fail with {expected} {ended.stderr}"
    if ended.returncode:
        return ended.stderr
    with np.load(result) as arrays:
        for name, want in expected.items():
            have = arrays[name]
            is_alike = (have.dtype, have.shape) == (want.dtype, want.shape)
            tolerance = 1e-4 * (want.dtype.kind == "f")
            if not (is_alike and np.allclose(have, want, tolerance, tolerance / 10, equal_nan=True)):
                return f"{name} is {have!r}, not {want!r}"
    return None


def false_alarm(path):
    flags = ["-tf-standard-pipeline=enable-inliner", "-check-results", "-o", path.with_suffix(".out.pb")]
    ended = subprocess.run(["tfopt", path, *flags], capture_output=True, text=True)
    return ended.stderr if ended.returncode and "fails on all the random inputs" not in ended.stderr else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(CASES))
    parser.add_argument("--graphs", type=int, default=50)
    parser.add_argument("--keep", type=Path, help="write the models to this folder")
    arguments, faults = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as scratch:
        for name in [*arguments.names, *range(arguments.graphs)]:
            path = Path(arguments.keep or scratch, f"{name}.pb")
            outputs = write_case(CASES[name], path) if name in CASES else write_random_graph(name, path)
            if fault := fault_in_running(path, outputs) or false_alarm(path):
                print(f"{name}: {fault.strip()}", flush=True)
                faults += 1
    print(f"{faults} of {len(arguments.names) + arguments.graphs} differ")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
