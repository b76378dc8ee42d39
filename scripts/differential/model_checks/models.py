"""A model on disk, and how to observe it in TensorFlow.

Observations are (title, value) pairs in which tensors are bytes, so equal means bit-equal. TensorFlow's own
graph optimizers are off: they would remove identities from both models, and not always correctly.
"""

import contextlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf import saved_model_pb2

from model_checks import structure

v1 = tf.compat.v1

_PLACED_BY_NEIGHBOURS = ("Shape", "Size", "Rank", "Switch", "Enter", "Exit")
"""TensorFlow moves the last three next to a neighbour when it partitions a graph, whatever they ask for."""


def configure():
    """Two CPU devices, one thread and no optimizers, for eager code. Call this before any runs."""
    (cpu,) = tf.config.list_physical_devices("CPU")
    tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
    tf.config.threading.set_inter_op_parallelism_threads(1)
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.get_logger().setLevel("ERROR")


def new_session(with_grappler=False):
    config = v1.ConfigProto(device_count={"CPU": 2}, allow_soft_placement=True)
    config.inter_op_parallelism_threads = config.intra_op_parallelism_threads = 1
    if not with_grappler:
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        config.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
    return v1.Session(graph=tf.Graph(), config=config)


def bits(values):
    def of_tensor(value):
        array = np.asarray(value)
        return array.dtype.name, array.shape, array.tolist() if array.dtype.hasobject else array.tobytes()

    return tf.nest.map_structure(of_tensor, values)


class GraphModel(NamedTuple):
    """A GraphDef. Nothing in it consumes its `outputs`, `initializer` or `state`, so their names stay."""

    path: Path
    feeds: list[dict]
    outputs: list[str]
    initializer: str | None = None
    state: tuple[str, ...] = ()
    """Tensors that show the variables, and so the effects of a run."""

    def read(self, path):
        return v1.GraphDef.FromString(path.read_bytes())

    def graph(self, path):
        return self.read(path)

    def needed_names(self):
        return set()

    def other_files(self, path):
        return {}

    def observe(self, path):
        """Outputs are also fetched one by one, when a lost control edge makes an effect go missing."""
        graph = self.read(path)
        singly = [[output] for output in self.outputs] if len(self.outputs) > 1 else []
        with new_session() as session:
            tf.import_graph_def(graph, name="")
            if self.initializer:
                session.run(self.initializer)
            for index, feed in enumerate(self.feeds):
                for fetches in (self.outputs, *singly):
                    title = f"{', '.join(fetches)} with feed {index}"
                    yield title, _run(session, fetches, feed)
                    yield f"the variables after {title}", bits(session.run(self.state))
            yield from _placements(session, graph, self.outputs, self.feeds[0])


def _run(session, fetches, feed):
    try:
        return bits(session.run(fetches, feed))
    except tf.errors.InvalidArgumentError as error:
        if "does not have value" in error.message:
            return "dead"
        if "assertion failed" in error.message:
            return "assertion failed"
        raise


def _placements(session, graph, outputs, feed):
    """Where TensorFlow puts the nodes that compute. Constants and the like just follow their neighbours."""
    computing = {
        node.name
        for node in graph.node
        if node.op not in (*structure.IDENTITIES, *_PLACED_BY_NEIGHBOURS)
        and any(not text.startswith("^") for text in node.input)
    }
    record, options = v1.RunMetadata(), v1.RunOptions(output_partition_graphs=True)
    with contextlib.suppress(tf.errors.InvalidArgumentError):  # an assert that fails
        session.run([output.partition(":")[0] for output in outputs], feed, options, record)
    devices = {node.name: node.device for part in record.partition_graphs for node in part.node}
    for name in sorted(computing & devices.keys()):
        yield f"{PLACEMENT} {name}", devices[name]


PLACEMENT = "the device of"
"""Starts the titles of observations that may vanish: a pure node need not run once nothing waits for it."""


class SavedModel(NamedTuple):
    """A folder. `use` loads a copy of it, runs it, and yields observations."""

    path: Path
    use: object

    def read(self, path):
        return saved_model_pb2.SavedModel.FromString((path / "saved_model.pb").read_bytes())

    def graph(self, path):
        return self.read(path).meta_graphs[0].graph_def

    def needed_names(self):
        return structure.names_used_by(self.read(self.path).meta_graphs[0])

    def other_files(self, path):
        """The fingerprint is left out, since it describes the graph."""
        files = (each for each in path.rglob("*") if each.is_file())
        contents = {str(each.relative_to(path)): each.read_bytes() for each in files}
        return {name: data for name, data in contents.items() if not name.endswith(".pb") or "/" in name}

    def observe(self, path):
        return ((title, bits(values)) for title, values in self.use(str(path)))
