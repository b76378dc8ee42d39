"""The attributes of a node as those of its op, and back."""

from collections.abc import Callable, Container
from contextlib import suppress

from tfopt import opdefs
from tfopt.dialects.tf.boundaries import POSITIONS
from tfopt.dialects.tf.node_defs import node_attributes
from tfopt.dialects.tf.node_names import partner_in
from tfopt.dialects.tf.signatures import OpSignature
from tfopt.ir import NO_ATTRIBUTES, ArrayAttr, Attribute, DictAttr, FuncAttr, Operation
from tfopt.opdefs.derived import derived_attributes
from tfopt.opdefs.type_rules import drop_ref_and_subtypes
from tfopt.protos.attrs import set_values, to_attribute
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

_NEVER_SHOWN = ("_output_shapes", "device", "name", "is_stateless", "shape_invariant", "")


def readable_attributes(proto: Message) -> DictAttr:
    """Those that have a form in MLIR. The others stay in the node's record."""
    found = {}
    for key, value in proto.attr.items():
        with suppress(StatusError):
            found[key] = to_attribute(value)
    return DictAttr(found)


def shown_attributes(op_name: str, attributes: DictAttr, functions: Container[str]) -> DictAttr:
    """What an op of this name shows of a node's attributes. Plain mentions of functions become symbols."""
    info = opdefs.lookup(op_name)
    hidden = [key for key in attributes if "." in key or (info and key in info.derived)]
    shown = attributes.without(*_NEVER_SHOWN, *hidden)
    return DictAttr({key: _linked(value, functions) for key, value in shown.items()})


def _linked(attribute: Attribute, functions: Container[str]) -> Attribute:
    if isinstance(attribute, ArrayAttr) and attribute and isinstance(attribute[0], FuncAttr):
        return ArrayAttr(_linked(item, functions) for item in attribute)
    if isinstance(attribute, FuncAttr) and attribute.symbol and not attribute.attributes:
        return attribute.symbol if attribute.symbol.name in functions else attribute
    return attribute


def write_attributes(node: Message, op: Operation, signature: OpSignature | None) -> None:
    """Give a new node the attributes of its op, but for those that only the dialect knows."""
    attributes = node_attributes(op).without("_output_shapes", *POSITIONS)
    set_values(node.attr, _of_graphs(attributes, signature))


def update_attributes(
    node: Message, op: Operation, signature: OpSignature | None, functions: Container[str]
) -> None:
    """Change in a recorded node just what passes have changed in its op."""
    read = (signature.defaults if signature else NO_ATTRIBUTES) | readable_attributes(node)
    before = shown_attributes(op.name, read, functions)
    now = op.attributes.without(*_NEVER_SHOWN)
    if op.name == "tf.LegacyCall":
        now = now.without("f")
    changed = DictAttr({key: value for key, value in now.items() if before.get(key) is not value})
    if signature and not _has_types_of(op, signature, read):
        changed |= derived_attributes(op)
        node.attr.pop("_output_shapes", None)
        node.ClearField("experimental_type")
    for key in before.keys() - now.keys():
        node.attr.pop(key, None)
    set_values(node.attr, _of_graphs(changed, signature))


def _of_graphs(attributes: DictAttr, signature: OpSignature | None) -> DictAttr:
    def belongs(key: str) -> bool:
        is_declared = signature is None or key.partition(".")[0] in signature.attribute_names
        return key.startswith("_") or (is_declared and not key.startswith("tfopt."))

    return attributes.only(*filter(belongs, attributes))


def _has_types_of(op: Operation, signature: OpSignature, attributes: DictAttr) -> bool:
    if op.dialect != "tf":
        return True
    for parameters, values in ((signature.inputs, op.operands), (signature.outputs, op.results)):
        try:
            declared = [element for each in parameters for element in each.elements(attributes)]
        except StatusError:
            return True
        actual = [value.type.element for value in values]
        if list(map(drop_ref_and_subtypes, declared)) != list(map(drop_ref_and_subtypes, actual)):
            return False
    return True


def keep_partners(node: Message, is_kept: Callable[[str], bool]) -> None:
    """Forget colocation with the nodes that are gone, which TensorFlow would refuse."""
    if "_class" in node.attr:
        entries = node.attr["_class"].list.s
        kept = [entry for entry in entries if is_kept(partner_in(entry.decode(errors="replace")))]
        if entries and not kept:
            del node.attr["_class"]
        elif len(kept) < len(entries):
            entries[:] = kept
