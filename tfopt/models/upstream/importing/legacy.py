"""Bring graphs from TensorFlow 1 up to date."""

from collections.abc import Iterable

from tfopt.ir import Diagnostic, Operation, StringAttr
from tfopt.models.graph.nodes import Node
from tfopt.opdefs.verifier import verify
from tfopt.protos.status import StatusError

_NAMED_AFTER_NODE = ("Variable", "VariableV2", "BatchFunction")
_CONTROL_FLOW = [f"tf_executor.{op}" for op in ("Switch", "_SwitchN", "Merge", "Enter", "Exit")]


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


def functionalize(module: Operation) -> None:
    """Turn v1 control flow into `If`, `Case` and `While`. A module without any is left alone."""
    if not module.walk(*_CONTROL_FLOW):
        return
    from tfopt.pipeline import run_pipeline

    try:
        verify(module)
        run_pipeline(module, "tf-functionalize-control-flow")
    except Diagnostic as error:
        raise StatusError(f"Failed to functionalize Control Flow V1 ops.\n{error}") from None
