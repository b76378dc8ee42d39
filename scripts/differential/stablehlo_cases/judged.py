"""Models for `judge-models stablehlo --cases`: TensorFlow 1 graphs, and less usual loops and layers."""

from functools import partial

import keras
import tensorflow as tf
from judging.building import (
    checkpointed,
    fetch,
    graph,
    network,
    placeholder,
    sample,
    saved_graph,
    signature,
    v1,
)
from keras import layers

v1_graph = graph(jobs="stablehlo", v1_flow=True)
v2_graph = graph(jobs="stablehlo")
exported = network(jobs="stablehlo")
served = signature(jobs="stablehlo")


def outputs(*values):
    return " ".join(
        tf.identity(each, f"y{index}").op.name for index, each in enumerate(tf.nest.flatten(values))
    )


def in_both_forms(case):
    """With Switch and Merge, and with If and While."""
    old, new = v1_graph(case), v2_graph(case)
    old.name += "_v1"
    return [old, new]


@in_both_forms
def rnn_with_lengths():
    x, lengths = placeholder("x", [None, None, 3]), placeholder("n", [None], tf.int32)
    kernel, steps = tf.constant(sample("k", [7, 4])), tf.shape(x)[1]
    rows = tf.TensorArray(tf.float32, steps).unstack(tf.transpose(x, [1, 0, 2]))

    def body(i, state, seen):
        new = tf.tanh(tf.concat([rows.read(i), state], 1) @ kernel)
        new = tf.cond(i >= tf.reduce_min(lengths), lambda: v1.where(i < lengths, new, state), lambda: new)
        return i + 1, new, seen.write(i, new)

    start = (0, tf.zeros([tf.shape(x)[0], 4]), tf.TensorArray(tf.float32, steps))
    _, last, seen = tf.while_loop(lambda i, *_: i < steps, body, start, maximum_iterations=steps)
    return [fetch(outputs(last, seen.stack()), x=sample("x", [2, 5, 3]), n=[5, 2])]


@in_both_forms
def nested_scans():
    x = placeholder("x", [3, 4, 2])
    scanned = tf.map_fn(lambda rows: tf.scan(lambda a, b: a * 0.5 + b, rows, reverse=True), x)
    pairs = tf.map_fn(lambda each: (tf.argmax(each), each * 2), x, fn_output_signature=(tf.int64, tf.float32))
    return [fetch(outputs(scanned, pairs, tf.foldr(tf.maximum, x)), x=sample("x", [3, 4, 2]))]


@v2_graph
def gradient_of_a_loop():
    x = placeholder("x", [3])
    y = tf.while_loop(lambda i, _: i < 4, lambda i, a: (i + 1, tf.sin(a) * x), (0, x), maximum_iterations=9)[
        1
    ]
    return [fetch(outputs(y, tf.gradients(y, x)), x=sample("x", [3]))]


@v2_graph
def gradient_of_a_scan():
    x = placeholder("x", [4, 3])
    y = tf.scan(lambda a, b: tf.tanh(a * b + 1), x)
    return [fetch(outputs(y, tf.gradients(y, x)), x=sample("x", [4, 3]))]


@v2_graph
def gradient_of_a_branch():
    x, p = placeholder("x", [3]), placeholder("p", dtype=tf.bool)
    y = tf.cond(p, lambda: tf.exp(x) * x, lambda: tf.cond(x[0] > 0, lambda: x * x, lambda: -x))
    return [fetch(outputs(y, tf.gradients(y, x)), x=sample("x", [3]), p=p) for p in (True, False)]


@in_both_forms
def greedy_decoding():
    table, first = tf.constant(sample("t", [6, 6])), placeholder("first", [2], tf.int32)

    def body(i, word, done, words):
        word = tf.argmax(tf.gather(table, word), 1, tf.int32)
        return i + 1, word, done | tf.equal(word, 0), words.write(i, word)

    start = (0, first, tf.zeros([2], tf.bool), tf.TensorArray(tf.int32, 5, element_shape=[2]))
    count, _, done, words = tf.while_loop(lambda i, _, done, __: (i < 5) & ~tf.reduce_all(done), body, start)
    return [fetch(outputs(count, done, words.stack()), first=[1, 4])]


@in_both_forms
def piecewise():
    x = placeholder("x", [3])
    cases = [(x[0] > 1, lambda: x + 1), (x[0] < -1, lambda: tf.zeros([3]))]
    y = outputs(tf.case(cases, lambda: x * x, exclusive=True))
    return [fetch(y, x=[first, 2, 3]) for first in (2, 0.5)]


@v2_graph
def odd_interface():
    """An input that is unused, one that is returned, one with a default, and a constant result."""
    x, _ = placeholder("x", [2]), placeholder("unused", [1], tf.int32)
    scale, given = (
        v1.placeholder_with_default(2.0, [], "scale"),
        v1.placeholder_with_default(5.0, [], "given"),
    )
    names = outputs(x * scale + given, tf.shape(x), tf.constant(1.5), x, x, x[:0])
    return [fetch(names, unused=[1], given=3, x=[1, 2])]


@v2_graph
def other_types():
    x, n = placeholder("x", [4], tf.float64), placeholder("n", [4], tf.uint8)
    half = tf.cast(x, tf.float16)
    found = outputs(
        x * x + 1, tf.cast(n, tf.float32) / 255, n + n, half * half, tf.cast(n, tf.int64) ** 2, n > 7
    )
    return [fetch(found, x=[1, -2, 0.5, 3], n=[0, 7, 200, 255])]


@checkpointed(jobs="stablehlo")
def reference_variables():
    x = placeholder("x", [None, 3])
    kernel = v1.get_variable("kernel", [3, 2], use_resource=False)
    table = v1.get_variable("table", [6, 2], partitioner=v1.fixed_size_partitioner(2))
    return [fetch(outputs(x @ kernel, v1.nn.embedding_lookup(table, [4, 1])), x=sample("x", [2, 3]))]


@saved_graph(jobs="stablehlo", v1_flow=True)
def variables_in_a_v1_loop():
    x, kernel = placeholder("x", [None, 3]), v1.get_variable("kernel", [3, 3], use_resource=False)
    y = tf.while_loop(lambda i, _: i < 3, lambda i, a: (i + 1, tf.tanh(a @ kernel)), (0, x))[1]
    return [fetch(outputs(y), x=sample("x", [2, 3]))]


@served
def loops_in_python(module):
    module.kernel = tf.Variable(sample("k", [3, 3]))

    @tf.function(input_signature=[tf.TensorSpec([None, 3], name="x"), tf.TensorSpec([], tf.int32, "n")])
    def serve(x, n):
        tf.debugging.assert_positive(n)
        for row in x:
            if tf.reduce_sum(row) > 2:
                continue
            x = tf.tanh(x @ module.kernel + row)
        for i in tf.range(n):
            x += tf.cast(i, tf.float32)
            if x[0, 0] > 3:
                break
        return {"b": x, "a": tf.vectorized_map(tf.norm, x)}

    return serve, [fetch("a b", x=sample("x", [4, 3]), n=5)]


def sequence(shape, *steps, dtype="float32"):
    x = y = keras.Input(shape, name="x", dtype=dtype)
    for step in steps:
        y = step(y)
    return keras.Model(x, y)


@exported
def masked_recurrence():
    embedding, stacked = layers.Embedding(10, 4, mask_zero=True), [layers.LSTMCell(3), layers.GRUCell(4)]
    both = layers.Bidirectional(layers.LSTM(3, return_sequences=True), merge_mode="sum")
    return sequence(
        (7,),
        embedding,
        both,
        layers.RNN(stacked, return_sequences=True),
        layers.GlobalAveragePooling1D(),
        dtype="int32",
    )


@exported
def preprocessing():
    """Keras exports these random layers as active, unless they are called with `training=False`."""
    idle = [partial(each, training=False) for each in (layers.RandomFlip(), layers.RandomRotation(0.1))]
    steps = [layers.Resizing(10, 9), layers.CenterCrop(8, 8), *idle]
    return sequence(
        (12, 12, 3), *steps, layers.Normalization(mean=0.2, variance=2.0), layers.GaussianNoise(1)
    )


@exported
def volumes():
    steps = [layers.Conv3D(3, 2, padding="same"), layers.MaxPooling3D(), layers.Conv3DTranspose(2, 2, 2)]
    return sequence((4, 4, 4, 2), *steps, layers.UpSampling3D(), layers.AveragePooling3D(3, 2, "same"))


@exported
def waves():
    steps = [
        layers.SeparableConv1D(4, 3, dilation_rate=2),
        layers.Conv1DTranspose(3, 3, 2, activation="mish"),
    ]
    norms = [layers.UnitNormalization(), layers.RMSNormalization(), layers.Activation("hard_swish")]
    return sequence((16, 2), *steps, *norms, layers.MaxPooling1D(), layers.Permute((2, 1)), layers.Softmax(1))


@exported
def grouped_attention():
    x = keras.Input((5, 8), name="x")
    y = layers.GroupQueryAttention(4, 4, 2)(x, x, use_causal_mask=True)
    y = layers.AdditiveAttention()([layers.EinsumDense("abc,cd->abd", (5, 8), bias_axes="d")(y), x])
    return keras.Model(x, {"scores": layers.Dot(2, normalize=True)([y, x]), "mean": layers.Average()([x, y])})


@exported
def categories():
    steps = [layers.Discretization([-0.5, 0.0, 0.5]), layers.CategoryEncoding(4, "count"), layers.Dense(2)]
    return sequence((6,), *steps)


@exported
def half_precision():
    steps = [layers.Conv2D(4, 3, dtype="mixed_float16"), layers.BatchNormalization(), layers.Flatten()]
    return sequence((6, 6, 2), *steps, layers.Dense(3))


@exported
def mel_spectrogram():
    return sequence((256,), layers.MelSpectrogram(64, 32, num_mel_bins=8, power_to_db=False))
