"""Compare tfopt-translate's importers with TensorFlow's, on models that this script builds.

    diff_saved_models.py [-v] [--random N] [--keep FOLDER] [NAME]...

Run it with a Python that has TensorFlow. TFOPT_TRANSLATE is the command to test (default: tfopt-translate).

Each SavedModel is imported in lite form, with locations, and in full with variables lifted and not.
TensorFlow only offers the full import followed by its standard pipeline, so it runs that on our output too.
Those of TensorFlow 2 are also imported by their object graphs, with all names and with some.
Graphs are imported with shape inference, and random ones also without, for the order of their ops. Last,
TensorFlow must compute the same from each graph after we import and export it.
"""

import argparse
import difflib
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import numpy as np
import tensorflow as tf
from google.protobuf import text_format
from tensorflow.core.protobuf import saved_model_pb2
from tensorflow.python import pywrap_mlir

v1 = tf.compat.v1
TRANSLATE = shlex.split(os.environ.get("TFOPT_TRANSLATE", "tfopt-translate"))
FULL = "-savedmodel-signaturedefs-to-mlir"
OBJECTS = "-savedmodel-objectgraph-to-mlir"
FILLS_TABLE = "tf.InitializeTableFromTextFileV2"
INFER = "-tf-enable-shape-inference-on-import"


# SavedModels


def save_v1(folder, inputs, outputs, sharded=False, **extras):
    with v1.Session() as session:
        session.run(v1.global_variables_initializer())
        builder = v1.saved_model.Builder(str(folder))
        signatures = {"serving_default": v1.saved_model.predict_signature_def(inputs, outputs)}
        saver = v1.train.Saver(sharded=sharded)
        builder.add_meta_graph_and_variables(session, ["serve"], signatures, saver=saver, **extras)
        builder.save()


def v1_dense(folder, use_resource):
    with tf.Graph().as_default():
        x = v1.placeholder(tf.float32, [None, 3], name="x")
        w = v1.get_variable("w", [3, 2], use_resource=use_resource)
        b = v1.get_variable("layer/b", [2], use_resource=use_resource)
        save_v1(folder, {"x": x}, {"y": tf.matmul(x, w) + b, "x": tf.identity(x)}, sharded=use_resource)


def v1_references(folder):
    v1_dense(folder, use_resource=False)


def v1_resources(folder):
    v1_dense(folder, use_resource=True)


def v1_many_dtypes(folder):
    values = [np.float16([1, -2]), np.int8([[1], [-3]]), [True, False], ["", "b\0c" * 60], np.complex64(1j)]
    with tf.Graph().as_default():
        values.append(np.arange(30_000, dtype=np.float64))
        variables = [v1.Variable(value, name=f"v{9 - index}") for index, value in enumerate(values)]
        x = v1.placeholder(tf.float32, None, name="x")
        save_v1(folder, {"x": x}, {f"out{index}": each.read_value() for index, each in enumerate(variables)})


def v1_partitioned(folder):
    with tf.Graph().as_default():
        table = v1.get_variable("table", [300, 2], partitioner=v1.fixed_size_partitioner(3))
        ids = v1.placeholder(tf.int32, [None], name="ids")
        save_v1(folder, {"ids": ids}, {"rows": v1.nn.embedding_lookup(table, ids)})


def v1_assets_and_locals(folder):
    words = folder.with_name("words.txt")
    words.write_text("a\nb\n")
    with tf.Graph().as_default():
        path = tf.constant(str(words), name="words")
        lines = tf.lookup.TextFileInitializer(path, tf.string, -2, tf.int64, -1)
        table = v1.lookup.StaticHashTable(lines, -1)
        local = v1.Variable(
            tf.fill([2], np.int64(7)), name="local", collections=[v1.GraphKeys.LOCAL_VARIABLES]
        )
        never = v1.Variable(np.int64(1), name="never", collections=["nowhere"])
        word = v1.placeholder(tf.string, [2], name="word")
        total = table.lookup(word) + local + never + v1.Variable(np.int64(3), name="saved")
        main_op = tf.group(v1.tables_initializer(), v1.local_variables_initializer())
        save_v1(folder, {"word": word}, {"id": total}, main_op=main_op, assets_collection=[path])


def v2_module(folder):
    module = tf.Module()
    module.w = tf.Variable(np.float32([[1, 2], [3, 4]]), name="w")
    module.count = tf.Variable(5, name="count")

    @tf.function
    def shared(x):
        return tf.matmul(x, module.w)

    @tf.function(input_signature=[tf.TensorSpec([None, 2], name="x"), tf.TensorSpec([], tf.int32, name="n")])
    def loop(x, n):
        for _ in tf.range(n):
            x = shared(x) if x[0, 0] > 0 else -x
        return {"x": x, "count": module.count.assign_add(1)}

    once = tf.function(lambda x: shared(x), input_signature=[tf.TensorSpec([1, 2], name="x")])
    tf.saved_model.save(module, str(folder), {"loop": loop, "once": once})


def v2_keras(folder):
    import keras

    layers = keras.layers
    stack = [layers.Embedding(9, 4), layers.LSTM(3), layers.BatchNormalization(), layers.Dense(2)]
    keras.Sequential([keras.Input((5,), dtype="int32"), *stack]).export(str(folder), verbose=False)


def v2_table(folder):
    words = folder.with_name("vocabulary.txt")
    words.write_text("a\nb\n")
    module = tf.Module()
    module.bias = tf.Variable(np.int64(1))
    module.table = tf.lookup.StaticHashTable(
        tf.lookup.TextFileInitializer(str(words), tf.string, -2, tf.int64, -1), 0
    )
    find = tf.function(lambda word: module.table.lookup(word) + module.bias)
    options = tf.saved_model.SaveOptions(save_debug_info=True)
    tf.saved_model.save(
        module, str(folder), find.get_concrete_function(tf.TensorSpec([], tf.string)), options
    )


SAVED_MODELS = [
    *(v1_references, v1_resources, v1_many_dtypes, v1_partitioned, v1_assets_and_locals),
    *(v2_module, v2_keras, v2_table),
]


# SavedModels for the object-graph import: each gives the lists of names to export


def objects_nested(folder):
    """Shared and cyclic objects, variables of several kinds, a captured constant and nested signatures."""
    root = tf.Module()
    root.w = tf.Variable([1.0, 2.0])
    root.loose = tf.Variable([[1, 2]], shape=[None, 2])
    root.any = tf.Variable("text", shape=tf.TensorShape(None))
    root.me, root.items, root.by_key = root, [root.w, tf.Variable(True)], {"k": root.w}
    scale = tf.constant([3.0, 4.0])
    spec = tf.TensorSpec([2])

    @tf.function(input_signature=[spec, {"b": spec, "a": [spec, tf.TensorSpec(None)]}])
    def mix(x, rest):
        return {"sum": x * root.w + rest["b"] * scale, "parts": (rest["a"][0], None, root.loose + 1)}

    root.mix = mix
    root.set = tf.function(lambda x: root.w.assign(x), input_signature=[spec])
    tf.saved_model.save(root, str(folder))
    return ["", "set,me.w,items.1,nothing"]


def objects_calling(folder):
    """Exported functions that call each other, in branches and loops, with a signature and debug info."""
    root = tf.Module()
    root.w = tf.Variable(np.float32([[1, 2], [3, 4]]))
    root.count = tf.Variable(0)
    root.step = tf.function(lambda x: x @ root.w, input_signature=[tf.TensorSpec([None, 2])])

    @tf.function(input_signature=[tf.TensorSpec([None, 2]), tf.TensorSpec([], tf.int32)])
    def loop(x, n):
        for _ in tf.range(n):
            x = root.step(x) if x[0, 0] > 0 else -x
        return x, root.count.assign_add(1)

    root.loop = loop
    tf.saved_model.save(root, str(folder), {"loop": loop}, tf.saved_model.SaveOptions(save_debug_info=True))
    return ["", "step"]


def objects_refused(folder):
    root = tf.Module()
    root.two = tf.function(lambda x: x + 1)
    root.two(tf.constant(1))
    root.two(tf.constant(1.0))
    root.number = tf.function(lambda x, n: x * n)
    root.number(tf.constant(1), 2)
    root.keyword = tf.function(lambda *, x: x)
    root.keyword(x=tf.constant(1))
    root.ragged = tf.function(
        lambda x: [tf.RaggedTensor.from_tensor(x)], input_signature=[tf.TensorSpec([1, 1])]
    )
    root.fine = tf.function(lambda: tf.constant(1), input_signature=[])
    tf.saved_model.save(root, str(folder))
    return ["two", "number", "keyword", "ragged", "fine"]


def export_keras(folder, shape, dtype, *layers):
    import keras

    keras.Sequential([keras.Input(shape, dtype=dtype), *layers]).export(str(folder), verbose=False)
    return ["", "serve"]


def objects_keras_dense(folder):
    from keras import layers

    stack = [
        layers.Dense(3, "relu"),
        layers.Dropout(0.5),
        layers.LayerNormalization(),
        layers.Dense(2, "softmax"),
    ]
    return export_keras(folder, (4,), "float32", *stack)


def objects_keras_images(folder):
    from keras import layers

    stack = [layers.Conv2D(2, 3), layers.BatchNormalization(), layers.MaxPool2D(), layers.Flatten()]
    return export_keras(folder, (6, 6, 1), "float32", *stack)


def objects_keras_recurrent(folder):
    from keras import layers

    return export_keras(folder, (5,), "int32", layers.Embedding(9, 4), layers.GRU(3), layers.Dense(2))


OBJECT_MODELS = [
    *(objects_nested, objects_calling, objects_refused),
    *(objects_keras_dense, objects_keras_images, objects_keras_recurrent),
]


# Graphs: each takes a float matrix, and gives a tensor


def v1_control_flow(x):
    v1.disable_control_flow_v2()
    try:
        _, y = tf.while_loop(lambda i, _: i < 3, lambda i, y: (i + 1, y * 2 + x), [0, x])
        return tf.cond(y[0, 0] > 0, lambda: y + 1, lambda: -y)
    finally:
        v1.enable_control_flow_v2()


def v2_control_flow(x):
    rows = tf.map_fn(lambda row: tf.cond(row[0] > 0, lambda: row, lambda: row * row), x)
    return tf.switch_case(tf.size(x) % 2, [lambda: rows, lambda: tf.reshape(rows, tf.shape(x))])


def legacy_calls(x):
    from tensorflow.python.framework.function import Defun

    gradient = Defun(tf.float32, tf.float32, func_name="slope")(lambda y, dy: dy)
    twice = Defun(tf.float32, func_name="twice", grad_func=gradient)(lambda y: tf.concat([y, y], 0))
    return twice(twice(x))


def datasets(x):
    rows = tf.data.Dataset.from_tensor_slices(x).map(lambda row: row + 1).batch(1)
    return rows.reduce(0.0, lambda total, batch: total + tf.reduce_sum(batch))


def odd_constants(x):
    for dtype in (tf.qint8, tf.quint16, tf.qint32, tf.bfloat16, tf.uint64, tf.complex128):
        tf.constant(np.array([1, 2, 2]).astype(dtype.as_numpy_dtype), dtype)
    tf.constant(["a", "b"])
    return x / tf.constant(-0.0, shape=[2, 2])


def variables(x):
    w = v1.Variable(tf.ones([2, 2]), name="w")
    with tf.control_dependencies([w.initializer]), tf.device("/cpu:0"):
        return tf.function(lambda y: y @ w)(x)


GRAPHS = [v1_control_flow, v2_control_flow, legacy_calls, datasets, odd_constants, variables]


def random_model(seed):
    """A graph on several devices, with control edges, as a SavedModel whose signature feeds inner tensors."""
    chance = random.Random(seed)
    model = saved_model_pb2.SavedModel(saved_model_schema_version=1)
    meta_graph = model.meta_graphs.add(meta_info_def={"tags": ["serve"]})
    names, tensors = [], []
    for name in chance.sample([first + second for first in "AZaz" for second in "0_bcdefg"], 24):
        count = chance.choice([0, 1, 1, 2]) if tensors else 0
        node = meta_graph.graph_def.node.add(name=name, op=["Placeholder", "Neg", "IdentityN"][count])
        node.device = chance.choice(["", "", "/cpu:0", "/job:w/gpu:1"])
        node.input.extend(chance.choices(tensors, k=count))
        node.input.extend(f"^{other}" for other in names if chance.random() < 0.08)
        if count == 2:
            node.attr["T"].list.type.extend([1, 1])
        else:
            node.attr["T" if count else "dtype"].type = 1
        names.append(name)
        tensors += [f"{name}:{port}" for port in range(count or 1)]
    chance.shuffle(nodes := list(meta_graph.graph_def.node))
    meta_graph.graph_def.CopyFrom(v1.GraphDef(node=nodes))
    signature = meta_graph.signature_def["f"]
    for infos in (signature.inputs, signature.outputs):
        for index, tensor in enumerate(chance.sample(tensors, 3)):
            infos[f"k{index}"].name, infos[f"k{index}"].dtype = tensor, 1
    return model


# Comparing


def translate(*arguments, data=None):
    done = subprocess.run([*TRANSLATE, *map(str, arguments)], input=data, capture_output=True)
    return done.stdout + done.stderr


def ours(*arguments, data=None):
    return translate(*arguments, data=data).decode()


def standardized(text):
    try:
        return tf.mlir.experimental.run_pass_pipeline(text, "tf-standard-pipeline")
    except tf.errors.OpError:
        return text


def lite(folder, upgrade=False, debug=False):
    flags = [f"-tf-upgrade-legacy={upgrade}", f"-mlir-print-debuginfo={debug}"]
    expected = pywrap_mlir.experimental_convert_saved_model_v1_to_mlir_lite(
        str(folder), "", "serve", upgrade, debug
    )
    return expected, ours(f"{FULL}-lite", folder, *flags)


def check_saved_model(build, scratch):
    folder = scratch / build.__name__
    build(folder)
    yield "lite", *lite(folder)
    yield "lite, upgraded, with locations", *lite(folder, upgrade=True, debug=True)
    for lift, keep in ((True, False), (False, False), (False, True)):
        expected = tf.mlir.experimental.convert_saved_model_v1(str(folder), "", "serve", lift, keep)
        flags = [
            f"-tf-savedmodel-lift-variables={lift}",
            f"-tf-savedmodel-include-variables-in-initializers={keep}",
        ]
        actual = standardized(ours(FULL, folder, "-tf-upgrade-legacy", *flags))
        if build is v2_table and not keep:  # TensorFlow wrongly leaves this table empty
            expected, actual = FILLS_TABLE, FILLS_TABLE if FILLS_TABLE in actual else actual
        yield " ".join(flags), expected, actual
    from_binary = ours(f"{FULL}-lite", folder)
    model = saved_model_pb2.SavedModel.FromString((folder / "saved_model.pb").read_bytes())
    (text_folder := folder.with_suffix(".text")).mkdir()
    (text_folder / "saved_model.pbtxt").write_text(text_format.MessageToString(model))
    yield "from text", from_binary, ours(f"{FULL}-lite", text_folder)


def check_objects(build, scratch):
    """With --keep, what TensorFlow gave is kept beside each model."""
    folder = scratch / build.__name__
    for names in build(folder):
        for debug in (False, True):
            flags = [f"-tf-savedmodel-exported-names={names}", f"-mlir-print-debuginfo={debug}"]
            actual = ours(OBJECTS, folder, *flags)
            try:
                expected = pywrap_mlir.experimental_convert_saved_model_to_mlir(str(folder), names, debug)
            except tf.errors.OpError as error:
                expected = error.message.strip()
                actual = expected if expected.split() == actual.split()[-len(expected.split()) :] else actual
            (scratch / f"{folder.name}-{names}-{debug}.mlir").write_text(expected)
            yield " ".join(flags), expected, actual


def check_graph(build, scratch):
    with tf.Graph().as_default() as graph:
        tf.identity(build(v1.placeholder(tf.float32, [2, 2], name="x")), name="y")
    graph_def = graph.as_graph_def()
    (path := scratch / f"{build.__name__}.pb").write_bytes(graph_def.SerializeToString())
    expected = tf.mlir.experimental.convert_graph_def(graph_def, "", show_debug_info=True)
    yield "inferred", expected, ours("-graphdef-to-mlir", path, INFER, "-mlir-print-debuginfo")
    imported = translate("-graphdef-to-mlir", path, "-mlir-print-debuginfo")
    text = ours("-mlir-to-graphdef", data=imported)
    yield "exported", computed(graph_def), computed(text_format.Parse(text, v1.GraphDef()))


def computed(graph_def):
    with tf.Graph().as_default(), v1.Session() as session:
        tf.import_graph_def(graph_def, name="")
        return repr(session.run("y:0", {"x:0": [[1, 2], [-3, 4]]}))


def check_random(seed, scratch):
    model = random_model(seed)
    (folder := scratch / f"random{seed}").mkdir()
    (folder / "saved_model.pb").write_bytes(model.SerializeToString())
    yield "lite", *lite(folder)
    graph_def, signature = model.meta_graphs[0].graph_def, model.meta_graphs[0].signature_def["f"]
    feeds, fetches = (
        sorted(info.name for info in each.values()) for each in (signature.inputs, signature.outputs)
    )
    expected = pywrap_mlir.import_graphdef(
        graph_def, "", False, feeds, ["DT_FLOAT"] * 3, ["2", "3", "?"], fetches
    )
    flags = [
        f"-tf-input-arrays={','.join(feeds)}",
        f"-tf-output-arrays={','.join(fetches)}",
        "-tf-input-shapes=2:3:?",
    ]
    yield "inferred", expected, ours("-graphdef-to-mlir", INFER, *flags, data=graph_def.SerializeToString())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="run only the cases whose names start with one of these")
    parser.add_argument("-v", action="store_true", help="show the differences")
    parser.add_argument("--random", type=int, default=20, help="how many random graphs to try")
    parser.add_argument("--keep", type=Path, help="write the models into this new folder")
    options = parser.parse_args()
    cases = [(build.__name__, check_saved_model, build) for build in SAVED_MODELS]
    cases += [(build.__name__, check_objects, build) for build in OBJECT_MODELS]
    cases += [(build.__name__, check_graph, build) for build in GRAPHS]
    cases += [(f"random{seed}", check_random, seed) for seed in range(options.random)]
    outcomes = []
    with tempfile.TemporaryDirectory() as temporary:
        scratch = options.keep or Path(temporary)
        scratch.mkdir(exist_ok=not options.keep)
        for name, check, subject in cases:
            if name.startswith(tuple(options.names) or ""):
                outcomes += [
                    compare(f"{name}: {what}", *texts, options.v) for what, *texts in check(subject, scratch)
                ]
    print(f"{sum(outcomes)}/{len(outcomes)} agree")
    return int(not all(outcomes))


def compare(title, expected, actual, verbose):
    if expected != actual:
        print(f"DIFFERS {title}", flush=True)
        lines = difflib.unified_diff(
            expected.splitlines(), actual.splitlines(), "tensorflow", "tfopt", n=0, lineterm=""
        )
        for line in list(lines)[: 30 if verbose else 0]:
            print(line[:400])
    return expected == actual


if __name__ == "__main__":
    sys.exit(main())
