"""Store the float weights of products, convolutions and gathers as int8, with a call that converts them back.

    %w = "tf.Const"() : f32     =>     %q = "tf.Const"() : i8
                                       %h = "tf.Identity"(%q)
                                       %w = "tf.PartitionedCall"(%h) {f = @composite_dequantize_uniform}

The identity keeps later passes from folding the weights back into floats. Left alone: weights that hold a NaN
or an infinity, those that are not dense, and those whose type is not static.
"""

from collections.abc import Iterator

import numpy as np

from tfopt.analysis.calls import callee_of
from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.model_marks import MODEL
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import (
    BF16,
    F32,
    I8,
    Block,
    Builder,
    DenseAttr,
    FunctionType,
    Operation,
    Region,
    SymbolRefAttr,
    TensorType,
    TfType,
    Type,
    Value,
    functions,
)
from tfopt.ir.arrays import Array, from_array, to_array, unbroadcast
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import is_terminator
from tfopt.opdefs.interfaces import functions_of, is_loop
from tfopt.opdefs.type_rules import drop_ref
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

_CONSUMERS = {
    *("tf.MatMul", "tf.BatchMatMulV2", "tf.Einsum", "tf.XlaDotV2"),
    *("tf.Conv2D", "tf.Conv3D", "tf.DepthwiseConv2dNative", "tf.XlaConvV2"),
    *("tf.Gather", "tf.GatherV2", "tf.XlaGather", "tf.ResourceGather"),
}
_PASSING = {
    "tf.Identity",
    "tf.Cast",
    "tf.Reshape",
    "tf.ExpandDims",
    "tf.Squeeze",
    "tf.Transpose",
    "tf.XlaSharding",
}
_LARGEST = 127
_SMALLEST_RANGE = 5e-7


def run(module: Operation) -> bool:
    rules = RuleSet()
    quantizer = _Quantizer(SymbolTable(module))
    rules.on("tf.Const")(quantizer.quantize)
    for function in module.body:
        if function.name == "func.func" and not apply_greedily(function, rules):
            raise function.error("quant-quantize-weights failed.")
    if module.has_attr(MODEL):
        _report_what_stays(module, quantizer.count)
    return True


def _report_what_stays(model: Operation, count: int) -> None:
    """A model must not seem to have been made smaller when its weights are out of reach."""
    variable = next(filter(_is_float_variable, model.walk()), None)
    reason = "it quantizes constants, and this model keeps weights in variables; freeze it first"
    if variable and not count:
        raise variable.error(f"-quant-quantize-weights would change nothing: {reason}")
    if variable:
        variable.warn(f"-quant-quantize-weights left the variables as floats: {reason}")
    elif not count:
        model.warn("-quant-quantize-weights found no weights; run -tf-standard-pipeline first")


def _is_float_variable(op: Operation) -> bool:
    if op.name not in ("tf.VarHandleOp", "tf.VariableV2", "tf.Variable"):
        return False
    element = op.result.type.element
    held = element.held[0].element if isinstance(element, TfType) and element.held else drop_ref(element)
    return held in (F32, BF16)


class _Quantizer:
    def __init__(self, symbols: SymbolTable) -> None:
        self.count = 0
        self._symbols = symbols
        self._name = "composite_dequantize_uniform"
        self._fruitless: set[Value] = set()

    def quantize(self, op: Operation, rewriter: Rewriter) -> Outcome:
        weights = op.attr("value", DenseAttr)
        type = op.result.type
        function = op.enclosing("func.func")
        if (
            weights is None
            or function is None
            or type.element not in (F32, BF16)
            or type.static_shape is None
        ):
            return None
        if not self._reaches_consumer(op.result) or not (found := _quantized(to_array(weights))):
            return None
        numbers, scale = found
        while self._name in self._symbols:
            self._name += "_"
        self._symbols.insert(_dequantizer(self._name, scale, type.element), before=function.next)
        builder = rewriter.after(op)
        stored = builder.const(from_array(numbers, I8))
        hidden = builder.value("tf.Identity", [stored], stored.type)
        call = builder.value("tf.PartitionedCall", [hidden], type, call_attributes(SymbolRefAttr(self._name)))
        rewriter.replace_uses(op.result, call)
        self.count += 1
        return EDITED

    def _reaches_consumer(self, weights: Value) -> bool:
        pending = [weights]
        seen = {weights}
        while pending:
            for user, index in pending.pop().uses():
                if user.name in _CONSUMERS:
                    return True
                following = [each for each in self._after(user, index) if each not in seen]
                seen.update(following)
                pending += [each for each in following if each not in self._fruitless]
        self._fruitless |= {value for value in seen if value.op is None}
        return False

    def _after(self, user: Operation, index: int) -> Iterator[Value]:
        if user.name in _PASSING:
            yield user.results[0]
        loops = is_loop(user) and not user.regions
        callee = functions_of(user, self._symbols)[-1] if loops else callee_of(user, self._symbols)
        if callee and not functions.is_declaration(callee):
            arguments = callee.body.arguments[index : index + 1]
            yield from filter(_looks_invariant, arguments) if loops else arguments


def _looks_invariant(argument: Value) -> bool:
    for user in argument.users():
        if user.name == "tf.Identity":
            return any(map(is_terminator, user.users()[:1]))
        if is_terminator(user):
            return True
    return False


def _quantized(weights: Array) -> tuple[Array, float] | None:
    """The integers and their scale, if all weights are finite. Halves round away from zero."""
    numbers = unbroadcast(weights).astype(np.float64)
    largest = float(np.abs(numbers).max(initial=_SMALLEST_RANGE))
    if not np.isfinite(largest):
        return None
    scale = 2 * largest / (2 * _LARGEST)
    fractions, whole = np.modf(numbers / scale)
    rounded = np.clip(whole + np.trunc(2 * fractions), -_LARGEST, _LARGEST).astype(np.int8)
    return np.broadcast_to(rounded, weights.shape), scale


def _dequantizer(name: str, scale: float, element: Type) -> Operation:
    stored, restored = TensorType(None, I8), TensorType(None, element)
    block = Block([stored])
    factor = from_array(np.float32(scale), element)
    builder = Builder(block)
    result = cast_to(builder, block.arguments[0], restored)
    if element is not F32 or np.float32(scale) != 1:
        constant = Builder.at_start(block).const(factor, None if element is F32 else restored)
        result = builder.value("tf.Mul", [result, constant], restored)
    builder.op("func.return", [result])
    return functions.create(name, FunctionType([stored], [restored]), Region([block]), private=True)
