"""Write examples/models, one small classifier in each of TensorFlow's formats. This needs TensorFlow."""

import os
import shutil
from pathlib import Path

import numpy as np
import tensorflow as tf

v1 = tf.compat.v1
FOLDER = Path(__file__).parents[2] / "examples/models"
IMAGES = [None, 8, 8, 3]
SHAPES = {"filter": [3, 3, 3, 4], **{name: [4] for name in ("mean", "variance", "offset", "scale")}}
SHAPES["weights"] = [4, 10]


def variables():
    random = np.random.default_rng(0)
    return {
        name: tf.Variable(random.uniform(0.5 if len(shape) == 1 else -1, 1, shape).astype("f"), name=name)
        for name, shape in SHAPES.items()
    }


def features(held, image):
    x = tf.nn.conv2d(image, held["filter"], 1, "SAME")
    x, _, _ = v1.nn.fused_batch_norm(
        x, held["scale"], held["offset"], held["mean"], held["variance"], is_training=False
    )
    return tf.reduce_mean(tf.nn.relu(x), [1, 2], name="features")


def write_v2():
    model = tf.Module()
    model.held = variables()
    spec = tf.TensorSpec(IMAGES, name="image")

    @tf.function(input_signature=[spec])
    def classify(image):
        return {"probs": tf.nn.softmax(features(model.held, image) @ model.held["weights"])}

    @tf.function(input_signature=[spec])
    def embed(image):
        return {"features": features(model.held, image)}

    tf.saved_model.save(model, "saved_model", {"serving_default": classify, "embed": embed})
    shutil.rmtree("saved_model/assets")


def write_v1():
    v1.disable_control_flow_v2()
    with tf.Graph().as_default() as graph, v1.Session() as session:
        held, image = variables(), v1.placeholder(tf.float32, IMAGES, "image")
        is_training = v1.placeholder(tf.bool, [], "is_training")
        keep_prob = v1.placeholder(tf.float32, [], "keep_prob")
        noisy = tf.cond(is_training, lambda: image + tf.random.normal([8, 8, 3], stddev=0.1), lambda: image)
        logits = tf.nn.dropout(features(held, noisy), 1 - keep_prob) @ held["weights"]
        tf.nn.softmax(logits, name="probs")
        labels = v1.placeholder(tf.float32, [None, 10], "labels")
        loss = tf.reduce_mean(tf.square(logits - labels), name="loss")
        v1.train.GradientDescentOptimizer(0.1).minimize(loss, var_list=[held["weights"]])
        session.run(v1.global_variables_initializer())
        Path("training").mkdir()
        Path("training/graph.pb").write_bytes(graph.as_graph_def().SerializeToString())
        v1.train.Saver(save_relative_paths=True).save(session, "training/model")
        frozen = v1.graph_util.convert_variables_to_constants(session, graph.as_graph_def(), ["probs"])
        Path("frozen_graph.pb").write_bytes(frozen.SerializeToString())


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    os.chdir(FOLDER)
    write_v2()
    write_v1()
