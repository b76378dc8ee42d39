"""Keras networks for `judge-models inference --cases`, with and without `--converters`."""

from functools import reduce

import keras
from judging.building import network
from keras import layers


def sequence(shape, *steps, dtype="float32"):
    x = keras.Input(shape, dtype=dtype, name="x")
    return keras.Model(x, reduce(lambda y, step: step(y), steps, x))


def tokens(*steps):
    return sequence((6,), layers.Embedding(10, 4, mask_zero=True), *steps, dtype="int32")


@network
def masked_lstm():
    return tokens(layers.Bidirectional(layers.LSTM(3, return_sequences=True)), layers.GRU(4, dropout=0.2))


@network
def stacked_rnns():
    return sequence(
        (5, 3), layers.SimpleRNN(4, return_sequences=True), layers.LSTM(3, go_backwards=True), layers.Dense(2)
    )


@network
def states_as_outputs():
    x = keras.Input((5, 3), name="x")
    _, *states = layers.LSTM(4, return_state=True)(x)
    decoded = layers.LSTM(4, return_sequences=True)(x, initial_state=states)
    return keras.Model(x, [layers.TimeDistributed(layers.Dense(2))(decoded), *states])


@network
def convolutional_lstm():
    return sequence((3, 6, 6, 2), layers.ConvLSTM2D(3, 3, padding="same"), layers.BatchNormalization())


@network
def temporal_convolutions():
    return sequence(
        (16, 3),
        layers.Conv1D(4, 2, padding="causal", dilation_rate=2),
        layers.BatchNormalization(),
        layers.SpatialDropout1D(0.2),
        layers.SeparableConv1D(4, 3, padding="same", dilation_rate=2, activation="swish"),
        layers.GlobalMaxPooling1D(),
    )


@network
def atrous():
    return sequence(
        (12, 12, 3),
        layers.Conv2D(4, 3, padding="same", dilation_rate=2),
        layers.BatchNormalization(),
        layers.PReLU(shared_axes=[1, 2]),
        layers.DepthwiseConv2D(3, padding="same", dilation_rate=3, depth_multiplier=2),
        layers.BatchNormalization(),
        layers.Activation("hard_swish"),
        layers.SeparableConv2D(4, 3),
        layers.BatchNormalization(scale=False),
    )


@network
def generator():
    return sequence(
        (5,),
        layers.Dense(32),
        layers.BatchNormalization(),
        layers.Reshape((4, 4, 2)),
        layers.Conv2DTranspose(4, 3, 2, "same"),
        layers.BatchNormalization(),
        layers.LeakyReLU(),
        layers.UpSampling2D(),
        layers.GroupNormalization(2),
    )


@network
def preprocessed():
    return sequence(
        (8, 8, 4),
        layers.GaussianNoise(0.1),
        layers.Normalization(mean=0.2, variance=2.0),
        layers.Conv2D(4, 3, groups=2, activation="gelu"),
        layers.Flatten(),
        layers.Dense(3, "softmax"),
    )


@network
def causal_attention():
    ids = keras.Input((6,), dtype="int32", name="ids")
    x = layers.Embedding(10, 8, mask_zero=True)(ids)
    x = layers.MultiHeadAttention(2, 4, dropout=0.1)(x, x, use_causal_mask=True)
    x = layers.BatchNormalization()(layers.EinsumDense("abc,cd->abd", (6, 4), bias_axes="d")(x))
    return keras.Model(ids, layers.GlobalAveragePooling1D()(x))


@network
def grouped():
    return sequence(
        (8, 8, 4),
        layers.Conv2D(4, 3, padding="same", groups=2, dilation_rate=2, use_bias=False),
        layers.BatchNormalization(),
        layers.ReLU(),
        layers.Reshape((64, 4)),
        layers.Conv1D(4, 3, groups=4),
    )


@network
def mixed_precision():
    half = {"dtype": "mixed_float16"}
    return sequence(
        (8, 8, 3),
        layers.Conv2D(4, 1, **half),
        layers.Activation("relu", dtype="float32"),
        layers.Conv2D(4, 3, dtype="float64"),
        layers.BatchNormalization(dtype="float64"),
    )


@network
def volumes():
    return sequence(
        (4, 6, 6, 2),
        layers.Conv3D(3, 2, dilation_rate=2),
        layers.BatchNormalization(),
        layers.Conv3DTranspose(2, 2, 2),
        layers.BatchNormalization(),
    )
