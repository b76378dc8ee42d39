"""Turn each `tf.ReduceDataset` that has `_xla_compile_device_type` into a loop, whose call can be compiled.

    "tf.ReduceDataset"(%dataset, %state) <{f = @f}>    =>    %it = an iterator over %dataset
                                                             while %it has a next element %e:
                                                               %state = call @f(%state, %e)

The call gets the op's device and compile type.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.boundaries import LOWERING
from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.rewriting import scalar
from tfopt.ir import (
    FALSE,
    I1,
    RESOURCE,
    TRUE,
    VARIANT,
    ArrayAttr,
    Attribute,
    Attributes,
    Block,
    Builder,
    IntegerAttr,
    Operation,
    Region,
    ShapeAttr,
    SymbolRefAttr,
    TensorType,
    Type,
    TypeAttr,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTable

_COMPILE_TYPE = "_xla_compile_device_type"
_CONTROL_FLOW: Attributes = {"is_stateless": FALSE, LOWERING: TRUE}


def run(function: Operation, *, symbols: SymbolTable) -> bool:
    if len(function.regions[0].blocks) > 1:
        raise function.op_error("Expecting a single block function")
    reductions = [op for op in function.walk("tf.ReduceDataset") if op.string(_COMPILE_TYPE) is not None]
    for op in reductions:
        reducer = symbols.function(op.attr("f"))
        if reducer is None:
            raise op.op_error(f"refers to an undefined function: {op.attr('f')}")
        _Reduction(op, reducer).decompose()
    return bool(reductions)


class _Reduction:
    def __init__(self, op: Operation, reducer: Operation) -> None:
        self._op = op
        self._reducer = reducer
        self._type = functions.type_of(reducer)
        self._states = len(op.items("Tstate", Attribute) or ())
        captured = len(op.items("Targuments", Attribute) or ())
        self._elements = self._type.inputs[self._states : len(self._type.inputs) - captured]
        counts = {self._states, len(op.results), len(self._type.results), len(op.operands) - 1 - captured}
        if len(counts) != 1 or len(self._type.inputs) < len(op.operands):
            raise op.op_error("does not fit the signature of its function")
        self._layout = {
            "output_shapes": ArrayAttr(ShapeAttr(type.shape) for type in self._elements),
            "output_types": ArrayAttr(TypeAttr(type.element) for type in self._elements),
        }

    def decompose(self) -> None:
        builder = Builder.before(self._op)
        dataset, *carried = self._op.operands
        iterator = builder.value("tf.AnonymousIteratorV3", (), TensorType((), RESOURCE), self._layout)
        builder.op("tf.MakeIterator", [dataset, iterator])
        operands = [builder.const(scalar(1, I1)), *carried]
        types = [operand.type for operand in operands]
        condition = self._new_block(types)
        condition.op("tf.Yield", condition.block.arguments[:1])
        regions = [Region([condition.block]), self._body(iterator, types)]
        attributes = {**_CONTROL_FLOW, "parallel_iterations": IntegerAttr(10)}
        loop = builder.op("tf.WhileRegion", operands, types, attributes, regions)
        self._op.replace_with(loop.results[1 : 1 + self._states])

    def _new_block(self, types: Sequence[Type] = ()) -> Builder:
        return Builder(Block(types, self._op.where), where=self._op.where)

    def _body(self, iterator: Value, types: Sequence[Type]) -> Region:
        body = self._new_block(types)
        state = body.block.arguments[1 : 1 + self._states]
        captured = body.block.arguments[1 + self._states :]
        optional = body.value(
            "tf.IteratorGetNextAsOptional", [iterator], TensorType((), VARIANT), self._layout
        )
        has_value = body.value("tf.OptionalHasValue", [optional], TensorType((), I1))
        at_end = self._new_block()
        at_end.op("tf.Yield", state)
        branches = [self._step(optional, state, captured), Region([at_end.block])]
        choice = body.op("tf.IfRegion", [has_value], [each.type for each in state], _CONTROL_FLOW, branches)
        body.op("tf.Yield", [has_value, *choice.results, *captured])
        return Region([body.block])

    def _step(self, optional: Value, state: Sequence[Value], captured: Sequence[Value]) -> Region:
        step = self._new_block()
        elements = step.op("tf.OptionalGetValue", [optional], self._elements).results
        passed = zip([*state, *elements, *captured], self._type.inputs, strict=True)
        operands = [cast_to(step, value, type) for value, type in passed]
        callee = SymbolRefAttr(functions.name_of(self._reducer))
        attributes = self._op.attributes.only(_COMPILE_TYPE, "device") | {"callee": callee}
        step.op("tf.Yield", step.op("func.call", operands, self._type.results, attributes).results)
        return Region([step.block])
