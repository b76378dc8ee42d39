"""Writing out what TensorFlow would fill in, for readers such as OpenCV that have no op registry."""

from tfopt.dialects.tf.registry import find_op
from tfopt.models import large_constants
from tfopt.protos.schema import Message
from tfopt.protos.tensors import spell_out

_LARGEST_SPELLED_SPLAT = 16 << 10

_OPS_WITH_NEEDED_DEFAULTS = frozenset(
    ("StridedSlice", "LeakyRelu", "Pack", "LRN", "FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")
)
_RECENT_ATTRIBUTES = ("exponential_avg_factor",)
"""An old TensorFlow refuses an attribute that it does not know, so only old defaults are written."""

_FIELDS = {"int": "i", "float": "f", "bool": "b"}


def spell_out_nodes(graph: Message) -> None:
    for body in (graph.node, *(each.node_def for each in graph.library.function)):
        for node in body:
            if node.op == "Const" and not large_constants.is_taken_out(node):
                spell_out(node.attr["value"].tensor, _LARGEST_SPELLED_SPLAT)
            elif node.op in _OPS_WITH_NEEDED_DEFAULTS:
                _write_defaults(node)


def _write_defaults(node: Message) -> None:
    definition = find_op(node.op)
    for name, each in definition.attributes.items() if definition else ():
        if each.has_default and each.type in _FIELDS and name not in (*node.attr, *_RECENT_ATTRIBUTES):
            setattr(node.attr[name], _FIELDS[each.type], each.default)
