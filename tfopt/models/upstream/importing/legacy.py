"""Bring graphs from TensorFlow 1 up to date."""

from collections.abc import Iterable

from tfopt.ir import StringAttr
from tfopt.models.graph.nodes import Node
from tfopt.protos.status import StatusError

_NAMED_AFTER_NODE = ("Variable", "VariableV2", "BatchFunction")
_CONTROL_FLOW = {
    f"{ref}{op}" for ref in ("", "Ref") for op in ("Switch", "Merge", "Enter", "Exit", "NextIteration")
}


def fill_shared_names(nodes: Iterable[Node], function: str = "") -> None:
    """Name the resources that would be shared by their node's name, which the IR does not keep."""
    for node in nodes:
        name = node.attributes.get("shared_name")
        if isinstance(name, StringAttr) and name.value:
            continue
        if node.op in _NAMED_AFTER_NODE:
            node.attributes |= {"shared_name": StringAttr(node.name)}
        elif {"use_node_name_sharing", "shared_name"}.issubset(node.signature.attribute_names):
            node.attributes |= {
                "shared_name": StringAttr(f"{node.name}@{function}" if function else node.name)
            }


def refuse_control_flow(nodes: Iterable[Node]) -> None:
    for node in nodes:
        if node.op in _CONTROL_FLOW:
            raise StatusError(
                f"-tf-upgrade-legacy cannot turn v1 control flow into If and While yet, and "
                f"'{node.name}' is a {node.op} node. Without the flag, it is imported as it is.",
                "UNIMPLEMENTED",
            )
