"""The reasons that `explain` gives, checked against the graph with no use of tfopt's code."""

import re

from tensorflow.python.framework import op_def_registry

from model_checks import structure

_INVOLUTIONS = ("Conj", "Invert", "LogicalNot", "Neg", "Reciprocal")
_MERGES = ("Merge", "RefMerge")


def parse(explanation):
    found = re.findall(r"(?m)^kept ([^@:\s]+)@?([^:\s]*): (.*)$", explanation)
    return {(function, name): reason for name, function, reason in found}


class Evidence:
    def __init__(self, graph, needed):
        self._nodes = structure.nodes_by_key(graph)
        self._functions = {each.signature.name: each for each in graph.library.function}
        self._gradients = {each.registered_op_type.encode() for each in graph.library.registered_gradients}
        self._needed = needed

    def confirm(self, key, reason):
        """The kind of the reason, if the graph bears it out."""
        node, function = self._nodes[key], self._functions.get(key[0])
        peers = [each for (owner, _), each in self._nodes.items() if owner == key[0]]
        data = [text for text in node.input if not text.startswith("^")]
        sources = [self._nodes.get((key[0], structure.source_of(text))) for text in data]
        kinds = [each.op if each else "argument" for each in sources]
        readers = [
            each.op for each in peers if any(text.partition(":")[0] == node.name for text in each.input)
        ]
        is_awaited = any(f"^{node.name}" in each.input for each in peers)
        is_delayed = len(node.input) > 1
        returned = [structure.source_of(text) for text in function.ret.values()] if function else []
        is_returned = node.name in returned
        partner = f"loc:@{node.name}".encode()
        facts = {
            "names it": key in self._needed,
            "names an output": not function and not readers and not is_awaited,
            "colocated with it": any(
                "_class" in each.attr and partner in each.attr["_class"].list.s for each in peers
            ),
            "is colocated with another": "_class" in node.attr,
            "copies to the device": node.device
            and any(not each or each.device != node.device for each in sources),
            "reads a reference": any(map(_gives_reference, kinds)),
            "custom gradient": "_gradient_op_type" in node.attr
            and node.attr["_gradient_op_type"].s in self._gradients,
            "has the attribute": reason.rpartition(" ")[2] in node.attr,
            "from folding": "Const" in kinds and "Cast" in readers,
            "separates an output from an input": is_returned and "argument" in kinds,
            "separates two outputs": is_returned and structure.source_of(data[0]) in returned,
            "is a control output": function and node.name in function.control_ret.values(),
            "an argument has no control edge": is_awaited and {"argument", "Placeholder"} & set(kinds),
            "an IdentityN waits for it": any(
                each.op == "IdentityN" and f"^{node.name}" in each.input for each in peers
            ),
            "a branch is taken": (is_awaited or is_delayed) and any("Switch" in kind for kind in kinds),
            "an Enter from a Merge": any("Enter" in kind for kind in kinds) and set(readers) & set(_MERGES),
            "delays one input of a Merge": is_delayed and set(readers) & set(_MERGES),
            "delays a result": is_delayed and is_returned,
            "to an iteration": is_delayed and any("Enter" in kind for kind in kinds),
            "Grappler would cancel": is_delayed and set(readers) & set(_INVOLUTIONS),
            "control edges": is_delayed and len(readers) + is_awaited > 1,
        }
        return next((kind for kind, holds in facts.items() if kind in reason and holds), None)


def _gives_reference(op):
    definition = op_def_registry.get(op)
    return definition is not None and any(each.is_ref for each in definition.output_arg)
