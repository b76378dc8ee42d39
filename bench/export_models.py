"""Export Keras's own architectures, with seeded random weights: export_models.py NAME OUTPUT

inputs.py runs this in a Python that has TensorFlow, and says what each file is.
"""

import re
import sys
from pathlib import Path

import keras
import tensorflow as tf
from tensorflow.python import pywrap_mlir
from tensorflow.python.framework import convert_to_constants

IMAGE = (224, 224, 3)
BATCH = 8
LARGE = ("ResNet152", "DenseNet201", "EfficientNetB7")


def network(name: str) -> keras.Model:
    return getattr(keras.applications, name)(weights=None, input_shape=IMAGE)


def one_step_of_adam(model: keras.Model) -> str:
    """The forward pass, the gradients and the updates, as a `tf_executor.graph`."""
    weights = model.trainable_variables
    adam = keras.optimizers.Adam()
    adam.build(weights)

    @tf.function(input_signature=[tf.TensorSpec((BATCH, *IMAGE))], autograph=False)
    def train(images: tf.Tensor) -> tf.Tensor:
        with tf.GradientTape() as tape:
            mean = tf.reduce_mean(model(images, training=True))
        adam.apply(tape.gradient(mean, weights), weights)
        return mean

    return tf.mlir.experimental.convert_function(train.get_concrete_function(), pass_pipeline="")


def inference_graph(model: keras.Model) -> tf.compat.v1.GraphDef:
    """From `x` to `Identity`, with the weights as constants."""

    @tf.function(input_signature=[tf.TensorSpec((1, *IMAGE))], autograph=False)
    def infer(x: tf.Tensor) -> tf.Tensor:
        return model(x, training=False)

    folded = convert_to_constants.convert_variables_to_constants_v2(infer.get_concrete_function())
    return folded.graph.as_graph_def()


def as_cluster(module: str) -> str:
    """The module's one function, without its graph, and with all its ops in a `tf_device.cluster`."""
    text = tf.mlir.experimental.run_pass_pipeline(module, "func.func(tf-executor-to-functional-conversion)")
    parts = re.search(r"(  func\.func [^\n]*\n)(.*\n) +return (\S+) : ([^\n]*)\n", text, re.DOTALL)
    assert parts is not None
    header, ops, value, type = parts.groups()
    return (
        f'{header}    %all = "tf_device.cluster"() ({{\n{ops}'
        f'    "tf_device.return"({value}) : ({type}) -> ()\n'
        f"    }}) : () -> {type}\n    return %all : {type}\n  }}\n"
    )


def frozen_mobilenet() -> bytes:
    return inference_graph(network("MobileNetV2")).SerializeToString()


def imported_mobilenet() -> str:
    graph, sizes = inference_graph(network("MobileNetV2")), ",".join(map(str, (1, *IMAGE)))
    return pywrap_mlir.import_graphdef(graph, "", False, ["x"], ["DT_FLOAT"], [sizes], ["Identity"])


def in_clusters(modules: list[str]) -> str:
    """One module of their functions, with the versions that TensorFlow gave to the first."""
    header = modules[0].partition("\n")[0]
    return f"{header}\n{''.join(map(as_cluster, modules))}}}\n"


EXPORTS = {
    "mobilenet.pb": frozen_mobilenet,
    "mobilenet.mlir": imported_mobilenet,
    "weights.mlir": lambda: in_clusters([imported_mobilenet()]),
    "resnet50_train.mlir": lambda: one_step_of_adam(network("ResNet50")),
    "ops.mlir": lambda: in_clusters([one_step_of_adam(network(name)) for name in LARGE]),
}


def main(name: str, output: str) -> None:
    keras.utils.set_random_seed(0)
    content = EXPORTS[name]()
    Path(output).write_bytes(content.encode() if isinstance(content, str) else content)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
