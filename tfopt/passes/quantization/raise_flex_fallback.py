"""Wrap the `tf` ops that quantization cannot handle as TFLite's Flex ops.

    "tf.Abs"(%x)     =>     "tfl.custom"(%x) {custom_code = "FlexAbs", custom_option = (its NodeDef)}

The ops of the mode's list stay. So do a clamp to [-1, 1] and the addition of a bias, which TFLite fuses.
"""

from tfopt.dialects.tf.node_defs import node_attributes, node_op, set_origins
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.rewriting import broadcasting
from tfopt.dialects.tf.signatures import registered_signature
from tfopt.interpreter.constants import real_splat
from tfopt.ir import (
    UNIT,
    DictAttr,
    ElementsAttr,
    FloatType,
    OpaqueAttr,
    Operation,
    StringAttr,
    Value,
)
from tfopt.ir.term import to_bytes
from tfopt.passes.quantization.flex_options import flex_options
from tfopt.protos.attrs import set_values, text_for_proto
from tfopt.protos.schema import new
from tfopt.protos.status import StatusError
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

_ALWAYS = """Const Identity PartitionedCall StatefulPartitionedCall FakeQuantWithMinMaxArgs
    FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel"""
_DEFAULT = "BiasAdd Conv2D Conv2DBackpropInput DepthwiseConv2dNative FusedBatchNormV3 MatMul Relu Relu6"
_LEGACY = """Abs Add AddV2 ArgMax AvgPool Bucketize ConcatV2 GatherV2 MaxPool Maximum Mean Minimum Mul Pad
    PadV2 Reshape Softmax Sub Transpose"""
_MODES = {"DEFAULT": _DEFAULT, "LEGACY_INTEGER": f"{_DEFAULT} {_LEGACY}"}
_TAKING_A_BIAS = (
    *("tf.MatMul", "tf.Conv2D", "tf.DepthwiseConv2dNative", "tf.Conv3D"),
    *("tf.Conv2DBackpropInput", "tf.Conv3DBackpropInputV2"),
)
_CLAMP = {"tf.Maximum": -1, "tf.Minimum": 1}
_MARK = "no_fallback"

RULES = RuleSet()


def run(function: Operation, *, mode: str = "DEFAULT") -> bool:
    if not mode:
        return False
    apply_greedily(function, RULES)
    allowed = {f"tf.{name}" for name in f"{_ALWAYS} {_MODES.get(mode, '')}".split()}
    for op in function.walk(post_order=True):
        if op.dialect != "tf" or op.name in allowed:
            continue
        if mode not in _MODES:
            raise function.error(f"Unregconized mode: {mode}")  # spelled as TensorFlow does
        if op.has_attr(_MARK):
            op.remove_attr(_MARK)
        else:
            _wrap(op)
    return True


def _constant(value: Value) -> ElementsAttr | None:
    op = value.defined_by("tf.Const")
    return op.attr("value", ElementsAttr) if op else None


def _marked(rewriter: Rewriter, name: str, left: Value, right: Value) -> Value:
    return broadcasting(rewriter, name, left, right, {_MARK: UNIT})


@RULES.on("tf.Identity")
def copy_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    constant = op.operands[0].defined_by("tf.Const")
    if constant is None:
        return None
    rewriter.matched(constant)
    return rewriter.create("tf.Const", attributes=constant.attributes.only("value"))


@RULES.on(*_CLAMP)
def constant_to_the_right(op: Operation, rewriter: Rewriter) -> Outcome:
    left, right = op.operands
    if not left.defined_by("tf.Const") or right.defined_by("tf.Const"):
        return None
    rewriter.matched(left)
    return rewriter.create(op.name, right, left)


def _clamps(op: Operation) -> bool:
    bound = _constant(op.operands[1])
    is_float = bound is not None and isinstance(bound.type.element, FloatType)
    return is_float and real_splat(bound) == _CLAMP[op.name] and not op.has_attr(_MARK)


@RULES.on(*_CLAMP)
def mark_clamp(op: Operation, rewriter: Rewriter) -> Outcome:
    inner = op.operands[0].defined_by(*_CLAMP.keys() - {op.name})
    if inner is None or not _clamps(op) or not _clamps(inner):
        return None
    rewriter.matched(inner, inner.operands[1], op.operands[1])
    return _marked(rewriter, op.name, _marked(rewriter, inner.name, *inner.operands), op.operands[1])


@RULES.on("tf.AddV2", "tf.Sub")
def mark_bias(op: Operation, rewriter: Rewriter) -> Outcome:
    left, right = op.operands
    bias = _constant(right)
    if op.has_attr(_MARK) or bias is None or bias.type.rank != 1 or not left.defined_by(*_TAKING_A_BIAS):
        return None
    rewriter.matched(right)
    return _marked(rewriter, op.name, left, right)


def _wrap(op: Operation) -> None:
    name = node_op(op)
    try:
        node = _node_def(op, name)
    except StatusError as error:
        raise op.error(f"Failed to obtain TensorFlow NodeDef: {error.code}: {error}") from None
    options = flex_options(to_bytes(name), node).hex().upper()
    attributes = {
        "custom_code": StringAttr(f"Flex{name}"),
        "custom_option": OpaqueAttr(f'#tfl<const_bytes : "0x{options}">'),
    }
    custom = Operation(
        "tfl.custom", op.operands, op.result_types, where=op.where, properties=DictAttr(attributes)
    )
    custom.move_before(op)
    op.replace_with(custom.results)


def _node_def(op: Operation, name: str) -> bytes:
    node = new("NodeDef", op=text_for_proto(name), device=text_for_proto(op.string("device", "")))
    node.input.extend([""] * len(op.operands))
    attributes = node_attributes(op).without("_output_shapes")
    if (signature := registered_signature(name)) and (definition := find_op(name)):
        attributes = signature.defaults | attributes.only(*definition.attributes)
    set_values(node.attr, attributes)
    set_origins(node, op)
    return bytes(node.SerializeToString(deterministic=True))
