"""SavedModels from TensorFlow 1 and 2. Each builder writes one, and says how a client would use it."""

import numpy as np
import tensorflow as tf

from model_checks.graphs import MATRICES, clipped, v1_control_flow
from model_checks.models import SavedModel, new_session

v1 = tf.compat.v1

BUILDERS = []


def saved_model(save):
    """Register a function that saves a model in a folder, and returns the function that uses it."""
    BUILDERS.append((save.__name__, lambda path: SavedModel(path, save(str(path)))))


def _save_v1(session, folder, inputs, outputs, **extras):
    session.run(v1.global_variables_initializer())
    builder = v1.saved_model.Builder(folder)
    signatures = {"serving_default": v1.saved_model.predict_signature_def(inputs, outputs)}
    builder.add_meta_graph_and_variables(session, ["serve"], signatures, **extras)
    builder.save()


def _serve_v1(folder, examples):
    """In a session, where the model also trains and saves if it can; then through `tf.saved_model.load`."""
    with new_session() as session:
        meta_graph = v1.saved_model.load(session, ["serve"], folder)
        signature, saver = meta_graph.signature_def["serving_default"], meta_graph.saver_def
        for index, example in enumerate(examples):
            feed = {signature.inputs["x"].name: example}
            fetches = {key: info.name for key, info in signature.outputs.items()}
            yield f"request {index}", session.run(fetches, feed)
            session.run(v1.get_collection("train_op"), feed)
            yield (
                f"the variables after it {index}",
                session.run([each.value() for each in v1.global_variables()]),
            )
        saved = session.run(saver.save_tensor_name, {saver.filename_tensor_name: f"{folder}.checkpoint"})
    reader = tf.train.load_checkpoint(saved.decode())
    yield "a new checkpoint", {name: reader.get_tensor(name) for name in reader.get_variable_to_shape_map()}
    loaded = tf.saved_model.load(folder)
    yield "the loaded signature", loaded.signatures["serving_default"](x=tf.constant(examples[0]))


def _v1_regression(folder, use_resource):
    with new_session() as session, v1_control_flow():
        x = v1.placeholder(tf.float32, [None, 2], name="x")
        w = v1.Variable(MATRICES[0], name="w", use_resource=use_resource)
        b = v1.Variable([0.5, -1.0], name="b", use_resource=use_resource)
        hidden = tf.identity(tf.identity(x) @ w + b, name="hidden")
        loss = tf.reduce_sum(tf.square(tf.identity(hidden)))
        y = tf.cond(x[0, 0] > 0, lambda: tf.identity(hidden), lambda: -hidden)
        _, y = tf.while_loop(lambda i, _: i < 2, lambda i, each: (i + 1, tf.identity(each) * 3), [0, y])
        v1.add_to_collection("losses", tf.identity(loss) * 1)
        v1.add_to_collection("activations", y := tf.identity(y))
        optimizer = v1.train.GradientDescentOptimizer(0.01)
        optimizer.minimize(loss, gate_gradients=optimizer.GATE_GRAPH)
        _save_v1(session, folder, {"x": x}, {"y": y + 1, "hidden": hidden})
    return lambda copy: _serve_v1(copy, MATRICES)


@saved_model
def v1_saved_references(folder):
    return _v1_regression(folder, use_resource=False)


@saved_model
def v1_saved_resources(folder):
    return _v1_regression(folder, use_resource=True)


def _vocabulary(folder):
    with open(path := f"{folder}.txt", "w") as stream:
        stream.write("ant\nbee\n")
    return path


def _table(path):
    return tf.lookup.StaticHashTable(tf.lookup.TextFileInitializer(path, tf.string, -2, tf.int64, -1), 2)


@saved_model
def v1_saved_assets(folder):
    with new_session() as session:
        path = tf.constant(_vocabulary(folder), name="vocabulary")
        x = v1.placeholder(tf.string, [None], name="x")
        rows = v1.get_variable("rows", [3, 2], partitioner=v1.fixed_size_partitioner(2))
        y = v1.nn.embedding_lookup(rows, tf.identity(_table(tf.identity(path)).lookup(x)))
        _save_v1(
            session, folder, {"x": x}, {"y": y}, main_op=v1.tables_initializer(), assets_collection=[path]
        )
    return lambda copy: _serve_v1(copy, [["bee", "cat", "ant"]])


@saved_model
def v2_saved_module(folder):
    module = tf.Module()
    module.w, module.calls = tf.Variable(MATRICES[0]), tf.Variable(0.0)
    offset = tf.constant([1.0, 2.0])

    @tf.function(input_signature=[tf.TensorSpec([2, 2], name="x")])
    def step(x):
        for _ in tf.range(2):
            module.calls.assign(module.calls * 2 + 1)
            x = tf.identity(x) @ module.w if x[0, 0] > 0 else tf.identity(x) + offset
        return {"y": tf.identity(x) * module.calls, "same": x, "again": x}

    module.step = step
    tf.saved_model.save(module, folder, step)

    def use(copy):
        loaded = tf.saved_model.load(copy)
        for index, matrix in enumerate(MATRICES):
            yield f"call {index}", loaded.step(matrix)
            yield f"request {index}", loaded.signatures["serving_default"](x=tf.constant(matrix))
            yield f"the count after it {index}", loaded.calls

    return use


def _gradients(function, x, variables):
    with tf.GradientTape() as tape:
        tape.watch(x)
        y = function(x)
    return y, tape.gradient(y, [x, *variables], unconnected_gradients="zero")


@saved_model
def v2_saved_custom_gradient(folder):
    @tf.custom_gradient
    def captures(x):
        scale = tf.identity(tf.exp(x))
        return x + 1, lambda dy: dy * scale

    module = tf.Module()
    module.w = tf.Variable(MATRICES[1])
    module.f = tf.function(
        lambda x: tf.square(captures(clipped(tf.identity(x) @ module.w) * 0.1)),
        input_signature=[tf.TensorSpec([2, 2])],
    )
    tf.saved_model.save(module, folder)

    def use(copy):
        loaded = tf.saved_model.load(copy)
        yield "the value and its gradients", _gradients(loaded.f, tf.constant(MATRICES[0]), [loaded.w])

    return use


@saved_model
def v2_saved_keras(folder):
    import keras

    keras.utils.set_random_seed(0)
    layers = keras.layers
    stack = [layers.Conv1D(3, 2), layers.BatchNormalization(), layers.LSTM(3), layers.Dense(2)]
    keras.Sequential([keras.Input((5, 2)), *stack]).export(folder, verbose=False)
    x = tf.constant(np.random.default_rng(0).random((2, 5, 2), np.float32))

    def use(copy):
        loaded = tf.saved_model.load(copy)
        yield "the signature", loaded.signatures["serving_default"](x)
        yield "the value and its gradients", _gradients(loaded.serve, x, loaded.trainable_variables)

    return use


@saved_model
def v2_saved_table(folder):
    module = tf.Module()
    module.table, module.seen = _table(_vocabulary(folder)), tf.Variable(np.int64([0, 0, 0]))

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def count(words):
        ids = tf.identity(module.table.lookup(tf.identity(words)))
        module.seen.scatter_add(tf.IndexedSlices(tf.ones_like(ids), ids))
        return ids

    module.count = count
    tf.saved_model.save(module, folder, options=tf.saved_model.SaveOptions(save_debug_info=True))

    def use(copy):
        loaded = tf.saved_model.load(copy)
        yield "the ids", loaded.count(["bee", "cat", "bee"])
        yield "the counts", loaded.seen

    return use
