"""Keras networks, for inference and for one step of training."""

import keras
import numpy as np
import tensorflow as tf
from keras import layers

from stablehlo_cases.exporting import case, sample

_CLASSES = 10
_IMAGES = sample(4, 64, 64, 3)
_WORDS = np.array([[3, 9, 4, 1, 7, 7, 2, 5], [8, 6, 2, 5, 3, 0, 0, 0]], np.int32)


def _application(build):
    """With the statistics of these images, since the initial ones let all activations vanish."""
    model = build(_IMAGES.shape[1:])
    norms = [each for each in model.layers if isinstance(each, layers.BatchNormalization)]
    for each in norms:
        each.momentum = 0.0
    model(_IMAGES, training=True)
    for each in norms:
        each.momentum = 0.9
    return model


def _mobilenet():
    options = {"weights": None, "classes": _CLASSES}
    return _application(lambda shape: keras.applications.MobileNetV2(shape, **options))


def _resnet():
    options = {"weights": None, "classes": _CLASSES}
    return _application(lambda shape: keras.applications.ResNet50(input_shape=shape, **options))


def _lstm():
    words = keras.Input(_WORDS.shape[1:], dtype="int32")
    x = layers.Bidirectional(layers.LSTM(12))(layers.Embedding(10, 8, mask_zero=True)(words))
    return keras.Model(words, layers.Dense(_CLASSES, "softmax")(x))


def _transformer():
    words = keras.Input(_WORDS.shape[1:], dtype="int32")
    x = layers.Embedding(10, 16)(words)
    for _ in range(2):
        attended = layers.MultiHeadAttention(2, 8, dropout=0.1)(x, x, use_causal_mask=True)
        x = layers.LayerNormalization()(x + attended)
        x = layers.LayerNormalization()(
            x + layers.Dropout(0.2)(layers.Dense(16)(layers.Dense(32, "gelu")(x)))
        )
    return keras.Model(words, layers.Dense(_CLASSES, "softmax")(layers.GlobalAveragePooling1D()(x)))


def _tracked(variables):
    return [each.value for each in variables]


def _inference(module, model, x):
    module.state = _tracked(model.variables)
    return lambda x: model(x, training=False), x


def _training(module, model, x):
    """Adam's usual epsilon would blow a gradient that is only rounding noise up to a whole step."""
    optimizer = keras.optimizers.Adam(epsilon=1e-2)
    optimizer.build(model.trainable_variables)
    module.state = _tracked([*model.variables, *optimizer.variables])

    def step(x, labels):
        with tf.GradientTape() as tape:
            loss = keras.losses.SparseCategoricalCrossentropy()(labels, model(x, training=True))
        optimizer.apply(tape.gradient(loss, model.trainable_variables), model.trainable_variables)
        return loss

    return step, x, np.arange(len(x), dtype=np.int32)


@case
def mobilenet_v2(module):
    return _inference(module, _mobilenet(), _IMAGES)


@case
def resnet50(module):
    return _inference(module, _resnet(), _IMAGES)


@case
def bidirectional_lstm(module):
    return _inference(module, _lstm(), _WORDS)


@case
def transformer(module):
    return _inference(module, _transformer(), _WORDS)


@case
def mobilenet_v2_training(module):
    return _training(module, _mobilenet(), _IMAGES)


@case
def bidirectional_lstm_training(module):
    return _training(module, _lstm(), _WORDS)


@case
def transformer_training(module):
    return _training(module, _transformer(), _WORDS)


@case
def unet_training(module):
    image = keras.Input((8, 8, 2))
    top = layers.SeparableConv2D(4, 3, padding="same", activation="swish")(image)
    middle = layers.Conv2D(4, 3, padding="same", dilation_rate=2, activation="selu")(
        layers.MaxPooling2D(3, 2, "same")(top)
    )
    bottom = layers.Conv2DTranspose(4, 3, 2, "same", activation="softplus")(
        layers.AveragePooling2D(2)(middle)
    )
    up = layers.UpSampling2D(interpolation="bilinear")(layers.GroupNormalization(2)(bottom))
    joined = layers.Concatenate()(
        [up, layers.UpSampling2D()(layers.PReLU()(middle)), layers.LeakyReLU()(top)]
    )
    pooled = layers.GlobalMaxPooling2D()(layers.Cropping2D(1)(layers.Conv2D(6, 2, groups=2)(joined)))
    return _training(
        module, keras.Model(image, layers.Dense(_CLASSES, "softmax")(pooled)), sample(2, 8, 8, 2)
    )


@case
def recurrent_layers(module):
    frames = keras.Input((4, 6, 6, 2))
    x = layers.ConvLSTM2D(3, 3, return_sequences=True)(frames)
    x = layers.Conv1D(5, 2, padding="causal", dilation_rate=2)(layers.TimeDistributed(layers.Flatten())(x))
    x = layers.SimpleRNN(4, return_sequences=True, go_backwards=True)(x)
    x = layers.GRU(4, return_sequences=True)(layers.Attention()([x, x]))
    return _inference(module, keras.Model(frames, layers.LSTM(3, unroll=True)(x)), sample(2, 4, 6, 6, 2))
