"""GraphDefs of the kinds that people have. Each builder writes one at the path that it is given."""

import contextlib

import numpy as np
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2
from tensorflow.python.framework.function import Defun

from model_checks.models import GraphModel, new_session

v1 = tf.compat.v1

BUILDERS = []
MATRICES = [np.float32([[1.5, 2], [-3, 0.1]]), np.float32([[-0.7, 5], [2, -0.0]])]


@contextlib.contextmanager
def v1_control_flow(is_on=True):
    """Make `cond` and `while_loop` build Switch and Merge nodes, outside functions."""
    switches = {True: v1.enable_control_flow_v2, False: v1.disable_control_flow_v2}
    restore = switches[v1.control_flow_v2_enabled()]
    switches[not is_on]()
    try:
        yield
    finally:
        restore()


def finish(results):
    """Give the default graph outputs, an initializer, and readers of its variables. Return their names."""
    outputs = [tf.identity(each, name="output").name for each in tf.nest.flatten(results)]
    state = tuple(tf.add(each, tf.zeros((), each.dtype.base_dtype)).name for each in v1.global_variables())
    return outputs, tf.group(v1.global_variables_initializer(), name="initialize").name, state


def graph(body):
    """Register a function from a 2x2 matrix to tensors."""

    def build(path):
        with tf.Graph().as_default() as built, v1_control_flow():
            names = finish(body(v1.placeholder(tf.float32, [2, 2], name="x")))
        path.write_bytes(built.as_graph_def().SerializeToString())
        return GraphModel(path, [{"x:0": matrix} for matrix in MATRICES], *names)

    BUILDERS.append((body.__name__, build))


def frozen(network):
    """Register a function that gives a Keras model and an input for it."""

    def build(path):
        import keras

        keras.utils.set_random_seed(0)
        model, example = network(keras, np.random.default_rng(0))
        function = tf.function(lambda x: model(x, training=False))
        concrete = function.get_concrete_function(tf.TensorSpec(example.shape, example.dtype))
        concrete = convert_variables_to_constants_v2(concrete)
        path.write_bytes(concrete.graph.as_graph_def().SerializeToString())
        return GraphModel(path, [{"x:0": example}], [each.name for each in concrete.outputs])

    BUILDERS.append((network.__name__, build))


@frozen
def frozen_mobilenet(keras, chance):
    """Its batch norms get statistics of their own: with the initial ones, every output is the same."""
    model, images = keras.applications.MobileNetV2(weights=None), chance.random((2, 224, 224, 3), np.float32)
    for layer in model.layers:
        if isinstance(layer, keras.layers.BatchNormalization):
            layer.momentum = 0.0
    model(images, training=True)
    return model, images[:1]


@frozen
def frozen_residual_net(keras, chance):
    layers, image = keras.layers, keras.Input((12, 12, 3))
    x = layers.Conv2D(4, 3, padding="same")(image)
    for _ in range(2):
        y = layers.BatchNormalization()(layers.SeparableConv2D(4, 3, padding="same")(x))
        x = layers.ReLU()(x + layers.Dropout(0.5)(y))
    pooled = layers.GlobalAveragePooling2D()(x)
    return keras.Model(image, [layers.Dense(3)(pooled), pooled]), chance.random((2, 12, 12, 3), np.float32)


@frozen
def frozen_lstm(keras, chance):
    layers = keras.layers
    stack = [layers.Embedding(9, 4), layers.Bidirectional(layers.LSTM(3)), layers.Dense(2)]
    return keras.Sequential([keras.Input((5,), dtype="int32"), *stack]), chance.integers(
        0, 9, (2, 5), np.int32
    )


@frozen
def frozen_gru(keras, chance):
    layers = keras.layers
    stack = [layers.GRU(4, return_sequences=True), layers.SimpleRNN(2)]
    return keras.Sequential([keras.Input((6, 3)), *stack]), chance.random((2, 6, 3), np.float32)


def frozen_v1(path):
    """Frozen as TensorFlow 1 did it, where each weight is a constant behind a `read`."""
    with new_session() as session:
        x = v1.placeholder(tf.float32, [2, 2], name="x")
        for layer in range(3):
            w = v1.Variable(MATRICES[layer % 2], name=f"w{layer}", use_resource=layer == 1)
            x = tf.identity(tf.tanh(x @ w))
        tf.identity(x * tf.cast(tf.identity(np.int8([3, -4])), tf.float32), name="y")
        session.run(v1.global_variables_initializer())
        constant = v1.graph_util.convert_variables_to_constants(session, session.graph_def, ["y"])
    path.write_bytes(constant.SerializeToString())
    return GraphModel(path, [{"x:0": matrix} for matrix in MATRICES], ["y:0"])


BUILDERS.append(("frozen_v1", frozen_v1))


@graph
def v1_cond(x):
    count = v1.Variable(0.0, use_resource=False)

    def counted():
        with tf.control_dependencies([v1.assign_add(count, 1.0)]):
            return tf.identity(x)

    def nested():
        return tf.cond(x[0, 1] > 3, lambda: tf.identity(tf.identity(x)) * 2, lambda: tf.ones([2, 2]))

    is_positive = tf.identity(x[0, 0] > 0)
    return tf.cond(is_positive, counted, nested), tf.cond(is_positive, lambda: 1.0, lambda: 2.0)


@graph
def v1_nested_while(x):
    def inner(j, y):
        return tf.identity(j) + 1, tf.cond(j > 0, lambda: tf.identity(y) * 0.5, lambda: y + tf.identity(x))

    def outer(i, y):
        return i + 1, tf.identity(tf.while_loop(lambda j, _: tf.identity(j) <= i, inner, [0, y])[1])

    return tf.while_loop(lambda i, _: i < 3, outer, [0, tf.identity(x)])


@graph
def v1_while_gradient(x):
    rows = tf.scan(lambda total, row: tf.tanh(tf.identity(total) * row), x)
    return rows, tf.gradients(rows, x)


def _training_step(x, use_resource):
    w = v1.Variable(MATRICES[0], name="w", use_resource=use_resource)
    loss = tf.reduce_sum(tf.square(tf.identity(x) @ tf.identity(w)))
    optimizer = v1.train.MomentumOptimizer(0.01, 0.9)
    with tf.control_dependencies([loss]):
        step = optimizer.minimize(loss, v1.train.create_global_step(), gate_gradients=optimizer.GATE_GRAPH)
    with tf.control_dependencies([step]):
        return tf.identity(loss), w.read_value() * 1


@graph
def ref_variables(x):
    return _training_step(x, use_resource=False)


@graph
def resource_variables(x):
    return _training_step(x, use_resource=True)


@graph
def control_dependencies(x):
    total = v1.Variable(tf.ones([2, 2]), use_resource=True)
    before = tf.identity(total.read_value())
    with tf.control_dependencies([before]):
        gate = tf.identity(tf.identity(x))
    with tf.control_dependencies([total.assign_add(gate, read_value=False)]):
        first, second = tf.identity_n([x, tf.constant(2.0)])
    with tf.control_dependencies([tf.identity(second)]):
        after = total.read_value()
    with tf.control_dependencies([tf.Assert(x[0, 0] > 0, [x])]):
        checked = tf.identity(x)
    return before + first, after, -checked


@graph
def colocation(x):
    with tf.device("/cpu:1"):
        anchor = tf.identity(x)
        w = v1.Variable(MATRICES[1], use_resource=False)
    loose = tf.identity(x * 3)
    with v1.colocate_with(anchor):
        near = tf.identity(x + 1) * anchor
    with v1.colocate_with(loose):
        far = tf.square(tf.identity(near))
    with v1.colocate_with(w):
        return tf.identity(far @ w) + loose


@graph
def two_devices(x):
    with tf.device("/cpu:0"):
        y = tf.identity(tf.exp(x))
    with tf.device("/cpu:1"):
        copy = tf.identity(y)
        z = tf.identity(copy * 2) + tf.identity(copy * copy)
        _, looped = tf.while_loop(lambda i, _: i < 2, lambda i, each: (i + 1, each + y), [0, z])
    with tf.device("/device:CPU:0"):
        return tf.add_n(tf.identity_n([looped, y, tf.identity(z)]))


@tf.custom_gradient
def clipped(x):
    """Twice x, with a gradient that is not the true one."""
    return x * 2, lambda dy: tf.clip_by_value(dy, -0.25, 0.25)


@graph
def custom_gradients(x):
    with v1.get_default_graph().gradient_override_map({"Identity": "Neg"}):
        y = tf.square(tf.identity(clipped(x)))
    return y, tf.gradients(y, x)


@graph
def library_functions(x):
    calls = v1.Variable(0.0, use_resource=True)
    legacy = Defun(tf.float32, func_name="legacy")(lambda y: tf.identity(tf.identity(y) + 1))

    @tf.function
    def repeat(y):
        for _ in tf.range(3):
            calls.assign(calls * 2 + 1)
            y = tf.identity(y) * calls if y[0, 0] > 0 else tf.identity(y)
        return y, y

    return repeat(legacy(tf.identity(x)))
