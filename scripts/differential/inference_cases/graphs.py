"""Graphs, checkpoints and SavedModels for `judge-models inference --cases`, each about one pitfall."""

import tempfile

import numpy as np
import tensorflow as tf
from judging.building import (
    checkpointed,
    fetch,
    graph,
    placeholder,
    sample,
    saved_graph,
    signature,
    traced,
    v1,
)
from tensorflow.python.training import moving_averages

IMAGE = sample("image", [2, 8, 8, 3])
ROWS = sample("rows", [2, 3])
SEQUENCES = sample("sequences", [2, 5, 3])
SERVED = {"is_training": False}
case = graph(jobs="inference")


def constant(name, *shape):
    return tf.constant(sample(name, list(shape)), name=name)


def reference(value, **options):
    return v1.Variable(value, use_resource=False, **options)


def resource(value, **options):
    return v1.Variable(value, use_resource=True, **options)


def statistics(name, channels, make=tf.constant):
    return [make(sample(name + part, [channels], low=0.5, high=1.5)) for part in "somv"]


def fused(x, name, layout="NHWC"):
    channels = x.shape[1 if layout.startswith("NC") else -1]
    return v1.nn.fused_batch_norm(x, *statistics(name, channels), 0.01, layout, is_training=False)[0]


def spelled(x, name):
    scale, offset, mean, variance = statistics(name, x.shape[-1])
    return tf.nn.batch_normalization(x, mean, variance, offset, scale, 0.01)


def named(*values):
    return " ".join(tf.identity(value, f"y{index}").op.name for index, value in enumerate(values))


def image():
    return placeholder("x", [None, 8, 8, 3])


# Batch norm


@case
def norm_after_each_product():
    x = image()
    up = tf.nn.conv2d_transpose(x, constant("up", 3, 3, 3, 3), [tf.shape(x)[0], 16, 16, 3], 2)
    depthwise = tf.nn.depthwise_conv2d(x, constant("depthwise", 3, 3, 3, 3), [1] * 4, "SAME")
    volume = tf.nn.conv3d(x[:, None], constant("volume", 1, 2, 2, 3, 4), [1] * 5, "VALID")
    flipped = tf.matmul(x[:, 0, 0], constant("flipped", 3, 3), transpose_b=True)
    line = tf.nn.conv1d(x[:, 0], constant("line", 3, 3, 8), 1, "SAME")
    found = named(
        fused(tf.ensure_shape(up, [None, 16, 16, 3]), "a"),
        spelled(depthwise, "b"),
        fused(volume, "c", "NDHWC"),
        spelled(flipped, "d"),
        spelled(line, "e"),
        spelled(tf.tensordot(x, constant("dot", 3, 8), 1), "f"),
    )
    return [fetch(found, x=IMAGE)]


@case
def scales_along_other_axes():
    """All sizes are 4, so a scale along the wrong axis would fit."""
    x = placeholder("x", [4, 4, 4, 4])

    def convolution(name):
        return tf.nn.conv2d(x, constant(name, 1, 1, 4, 4), 1, "SAME")

    found = named(
        convolution("b") * constant("rows", 4, 1, 1),
        tf.transpose(convolution("d"), [0, 3, 1, 2]) * constant("turned", 4),
        constant("minuend", 4) - convolution("e"),
        constant("dividend", 4) / (tf.abs(convolution("f")) + 1),
        (x[0, 0] @ constant("g", 4, 1)) * constant("wider", 4),
    )
    return [fetch(found, x=sample("x", [4, 4, 4, 4]))]


@case
def norm_with_shared_weights():
    x, small, large = image(), constant("small", 3, 3, 3, 64), constant("large", 3, 3, 64, 8)
    towers = [fused(tf.nn.conv2d(x * n, small, 1, "SAME"), f"first{n}") for n in (1, 2)]
    towers = [fused(tf.nn.conv2d(each, large, 1, "SAME"), f"second{n}") for n, each in enumerate(towers)]
    return [fetch(named(*towers, large), x=IMAGE)]


@case
def norm_of_a_fetched_bias():
    biased = tf.nn.bias_add(tf.nn.conv2d(image(), constant("w", 3, 3, 3, 4), 1, "SAME"), constant("b", 4))
    return [fetch(named(biased, fused(biased, "a"), spelled(biased, "b")), x=IMAGE)]


@case
def norm_of_quantized_weights():
    weights = tf.quantization.fake_quant_with_min_max_vars(constant("w", 3, 3, 3, 4), -1.0, 1.0)
    return [fetch(named(fused(tf.nn.conv2d(image(), weights, 1, "SAME"), "a")), x=IMAGE)]


@case
def norm_whose_statistics_are_fetched():
    x = tf.nn.conv2d(image(), constant("w", 3, 3, 3, 4), 1, "SAME")
    return [fetch(named(*v1.nn.fused_batch_norm(x, *statistics("a", 4)[:2])), x=IMAGE)]


def slim_network(make):
    """As tf.contrib.slim builds it: the branch that trains updates the moving statistics."""
    training = v1.placeholder_with_default(True, [], "is_training")
    x = tf.nn.conv2d(image(), make(sample("w", [3, 3, 3, 4])), 1, "SAME")
    scale, offset, mean, variance = statistics("a", 4, make)

    def train():
        y, *moments = v1.nn.fused_batch_norm(x, scale, offset)
        pairs = zip((mean, variance), moments, strict=True)
        updates = [moving_averages.assign_moving_average(*pair, 0.9, zero_debias=False) for pair in pairs]
        with tf.control_dependencies(updates):
            return tf.identity(y)

    y = tf.cond(
        training,
        train,
        lambda: v1.nn.fused_batch_norm(x, scale, offset, mean, variance, is_training=False)[0],
    )
    y = tf.cond(training, lambda: tf.nn.dropout(y, 0.5), lambda: y)
    return [fetch(named(tf.reduce_mean(y, [1, 2])), x=IMAGE)]


@checkpointed(v1_flow=True, pinned=SERVED)
def slim_with_references():
    return slim_network(reference)


@checkpointed(v1_flow=True, pinned=SERVED)
def slim_with_resources():
    return slim_network(resource)


@checkpointed(pinned=SERVED)
def slim_with_functions():
    return slim_network(resource)


@checkpointed(v1_flow=True, pinned=SERVED)
def moments_with_a_moving_average():
    x = placeholder("x", [None, 3]) @ reference(sample("w", [3, 4]))
    moments, average = tf.nn.moments(x, [0]), tf.train.ExponentialMovingAverage(0.5)

    def train():
        with tf.control_dependencies([average.apply(moments)]):
            return tuple(map(tf.identity, moments))

    chosen = tf.cond(
        placeholder("is_training", dtype=tf.bool), train, lambda: tuple(map(average.average, moments))
    )
    return [fetch(named(tf.nn.batch_normalization(x, *chosen, None, None, 0.1)), x=ROWS)]


# Dropout and other arithmetic


@graph(jobs="inference", static=False, pinned={"keep": 1.0, "rate": 0.0})
def dropout_spellings():
    x, keep, rate = placeholder("x", [None, 3]), placeholder("keep", None), placeholder("rate")
    found = named(
        x / keep * tf.floor(keep + tf.random.uniform(tf.shape(x))),
        tf.nn.dropout(x, rate),
        tf.nn.dropout(x, rate, noise_shape=[tf.shape(x)[0], 1]),
        tf.nn.experimental.stateless_dropout(x, rate, [1, 2]),
        tf.where(tf.random.uniform(tf.shape(x)) < keep, x / keep, tf.zeros_like(x)),
        x * tf.cast(tf.random.uniform(tf.shape(x)) >= rate, tf.float32),
    )
    return [fetch(found, x=ROWS), fetch(found, x=ROWS[:1])]


@case
def tails_of_erfc():
    x = placeholder("x", [4])
    found = named(
        tf.math.erfc(x) * tf.exp(x * x),
        tf.math.log(0.5 * tf.math.erfc(x + 0.1)),
        tf.math.erfc(x + 0.2) * 1e12,
        tf.nn.gelu(x),
    )
    return [fetch(found, x=[4.0, 4.5, 5.0, 6.0])]


@graph(jobs="inference", static=False)
def dilations_of_any_size():
    x = placeholder("x", [None, None, None, 3])
    found = named(
        fused(tf.nn.atrous_conv2d(x, constant("a", 3, 3, 3, 4), 2, "SAME"), "a"),
        v1.nn.convolution(x, constant("b", 2, 3, 3, 4), "VALID", dilation_rate=[3, 2]),
        tf.nn.depthwise_conv2d(x, constant("c", 2, 2, 3, 2), [1] * 4, "SAME", dilations=[3, 3]),
        tf.nn.separable_conv2d(
            x, constant("d", 3, 3, 3, 1), constant("e", 1, 1, 3, 2), [1] * 4, "SAME", dilations=[2, 2]
        ),
        v1.nn.convolution(x[:, 0], constant("f", 2, 3, 4), "SAME", dilation_rate=[4]),
        tf.nn.pool(x, [2, 2], "MAX", padding="VALID", dilations=[2, 2]),
    )
    return [fetch(found, x=sample("x", [1, *size, 3])) for size in ((8, 8), (7, 13))]


@case
def large_fills():
    x = placeholder("x", [None, 3])
    table = tf.cast(tf.range(1 << 20), tf.float32)[:, None] * tf.ones([1, 3])
    return [
        fetch(
            named(tf.reduce_max(table * x[0], 0), tf.tile(constant("t", 1, 3), [1 << 18, 1]) + x[0]), x=ROWS
        )
    ]


# Variables and tables


def partitioned(use_resource):
    with v1.variable_scope("parts", partitioner=v1.fixed_size_partitioner(3), use_resource=use_resource):
        rows, kernel = (
            v1.get_variable(name, shape) for name, shape in (("rows", [10, 4]), ("kernel", [4, 2]))
        )
    found = tf.nn.embedding_lookup(rows, placeholder("ids", [None], tf.int32))
    return [fetch(named(found @ tf.convert_to_tensor(kernel)), ids=[9, 0, 4, 4])]


@checkpointed
def partitioned_references():
    return partitioned(False)


@saved_graph(jobs="inference")
def partitioned_resources():
    return partitioned(True)


@checkpointed(refusable="inference")
def outputs_that_count():
    count = resource(0.0)
    return [fetch(named(placeholder("x") + count.assign_add(1.0)), x=1.0)] * 2


@checkpointed(v1_flow=True)
def branch_on_a_variable():
    x, kernel = placeholder("x", [None, 3]), reference(sample("w", [3, 3]))
    is_training = reference(False, trainable=False)
    return [
        fetch(
            named(tf.cond(is_training, lambda: x @ v1.assign(kernel, kernel * 2), lambda: x @ kernel)), x=ROWS
        )
    ]


@signature
def vocabulary(module):
    entries = tf.lookup.KeyValueTensorInitializer(["a", "b", "c"], np.int64([2, 0, 1]))
    module.table = tf.lookup.StaticVocabularyTable(entries, 2)
    module.rows = tf.Variable(sample("rows", [5, 3]))
    serve = traced(
        lambda words: {"y": tf.gather(module.rows, module.table.lookup(words))},
        input_signature=[tf.TensorSpec([None], tf.string, "words")],
    )
    return serve, [fetch("y", words=[b"c", b"other", b"a"]), fetch("y", words=[b"b", b"b", b""])]


@signature
def vocabulary_in_a_file(module):
    module.file = tempfile.NamedTemporaryFile(suffix=".txt", buffering=0)  # noqa: SIM115
    module.file.write(b"a\nb\nc\n")
    entries = tf.lookup.TextFileInitializer(module.file.name, tf.string, -2, tf.int64, -1)
    module.table = tf.lookup.StaticHashTable(entries, -1)
    serve = traced(
        lambda words: {"y": module.table.lookup(words)},
        input_signature=[tf.TensorSpec([None], tf.string, "words")],
    )
    return serve, [fetch("y", words=[b"c", b"other", b"a"])] * 2


@signature
def keras_text(module):
    module.split = tf.keras.layers.TextVectorization(output_sequence_length=3)
    module.split.adapt(["one two", "two three"])
    serve = traced(
        lambda text: {"y": module.split(text)}, input_signature=[tf.TensorSpec([None], tf.string, "text")]
    )
    return serve, [fetch("y", text=[b"Two, four", b"three one two two"])] * 2


@signature
def outputs_of_all_kinds(module):
    module.w, module.step = tf.Variable(ROWS), tf.Variable(7, dtype=tf.int64)

    def serve(x, unused):
        values, indices = tf.math.top_k(x * module.w, 2)
        plain = {"same": x, "weights": module.w, "step": module.step, "label": tf.constant("text")}
        return plain | {"values": values, "again": values, "indices": indices}

    specs = [tf.TensorSpec([None, 3], name="x"), tf.TensorSpec([], name="unused")]
    keys = "again indices label same step values weights"
    return traced(serve, input_signature=specs), [fetch(keys, x=ROWS, unused=1.0)]


# Loops and branches


def masked_rnn(make):
    """As dynamic_rnn builds it, with a length for each sequence."""
    x, lengths = placeholder("x", [None, None, 3]), placeholder("lengths", [None], tf.int32)
    kernel, steps = make(sample("kernel", [7, 4])), tf.shape(x)[1]
    inputs = tf.TensorArray(tf.float32, steps).unstack(tf.transpose(x, [1, 0, 2]))
    zeros = tf.zeros([tf.shape(x)[0], 4])

    def step(time, state, states):
        new = tf.tanh(tf.concat([inputs.read(time), state], 1) @ kernel)
        is_over = time >= lengths
        return time + 1, v1.where(is_over, state, new), states.write(time, v1.where(is_over, zeros, new))

    start = (0, zeros, tf.TensorArray(tf.float32, steps, element_shape=[None, 4]))
    _, last, states = tf.while_loop(lambda time, *_: time < steps, step, start, maximum_iterations=steps)
    found = named(last, states.stack())
    return [fetch(found, x=SEQUENCES, lengths=each) for each in ([5, 2], [0, 3])]


@checkpointed(v1_flow=True)
def masked_v1_rnn():
    return masked_rnn(reference)


@checkpointed(static=False)
def masked_rnn_of_any_size():
    return masked_rnn(resource)


def decoder():
    """The loop ends on its data, its tensor grows, and two variables change places."""
    x, kernel = placeholder("x", [2, 3]), resource(sample("kernel", [3, 3]))

    def step(count, a, b, seen):
        a = tf.cond(count % 2 > 0, lambda: tf.tanh(a @ kernel), lambda: a + 1)
        return count + 1, b, a, tf.concat([seen, a], 0)

    shapes = [tf.TensorShape(each) for each in ([], [2, 3], [2, 3], [None, 3])]
    _, a, b, seen = tf.while_loop(
        lambda count, a, *_: (count < 5) & (tf.reduce_max(a) < 9), step, [0, x, -x, x], shapes
    )
    found = named(a, b, seen, tf.shape(seen))
    return [fetch(found, x=ROWS), fetch(found, x=ROWS + 20)]


@checkpointed(v1_flow=True)
def v1_decoder():
    return decoder()


@checkpointed
def v2_decoder():
    return decoder()


def nested():
    x, training = placeholder("x", [2, 5, 3]), placeholder("is_training", dtype=tf.bool)
    kernel = resource(sample("kernel", [3, 3]))

    def step(state, row):
        state = tf.cond(training, lambda: tf.nn.dropout(state, 0.5), lambda: state)
        return tf.tanh(state + tf.linalg.matvec(kernel, row))

    grown = tf.while_loop(
        lambda n, _: n < 3,
        lambda n, items: (n + 1, items.write(n, x[:, n])),
        [0, tf.TensorArray(tf.float32, 0, dynamic_size=True)],
    )[1]
    return [fetch(named(tf.map_fn(lambda rows: tf.scan(step, rows), x), grown.stack()), x=SEQUENCES)]


@checkpointed(v1_flow=True, pinned=SERVED)
def nested_v1_loops():
    return nested()


@checkpointed(pinned=SERVED)
def nested_v2_loops():
    return nested()


def modes():
    x, mode = placeholder("x", [None, 3]), placeholder("mode", dtype=tf.int32)
    first = tf.switch_case(mode, [lambda: x + 1, lambda: x * 2, lambda: -x])
    second = tf.case([(tf.equal(mode, 0), lambda: x * 3), (x[0, 0] > 0, lambda: first)], lambda: x - 1)
    idle = tf.while_loop(lambda n, _: n < mode - 1, lambda n, y: (n + 1, y * 2), [0, x])[1]
    found = named(first, second, idle)
    return [fetch(found, x=ROWS), fetch(found, x=-ROWS)]


@graph(jobs="inference", v1_flow=True, pinned={"mode": 1})
def v1_modes():
    return modes()


@graph(jobs="inference", pinned={"mode": 1})
def v2_modes():
    return modes()


@signature
def compiled_calls_in_a_loop(module):
    module.kernels = [tf.Variable(sample(f"kernel{n}", [3, 3])) for n in range(2)]
    layer = traced(lambda x, kernel: tf.tanh(x @ kernel), jit_compile=True)

    def serve(x):
        for kernel in module.kernels:
            x = tf.foldl(lambda y, n, kernel=kernel: layer(y, kernel) + n, tf.range(3.0), x)
        return {"y": x}

    return traced(serve, input_signature=[tf.TensorSpec([None, 3], name="x")]), [fetch("y", x=ROWS)]
