"""Give a function's quantized arguments and results the types that store them.

    func.func @f(%x: tensor<4x!quant.uniform<i8:f32, 0.1>>)      =>      func.func @f(%x: tensor<4xi8>)

It follows `-tfr-decompose`: such an argument may have only a `tfr.cast` as its user, and such a result must
come from one. Otherwise that is reported, and the function stays as it is.
"""

from tfopt.dialects.tfr import CAST
from tfopt.dialects.tfr.values import wrapped
from tfopt.ir import (
    Builder,
    Diagnostic,
    FloatType,
    IntegerType,
    Operation,
    TensorType,
    Type,
    Value,
    functions,
)
from tfopt.ir.diagnostic import report
from tfopt.ir.floats import FORMATS
from tfopt.ir.types import QuantizedType


def run(module: Operation) -> bool:
    for function in functions.functions_in(module):
        if functions.is_declaration(function):
            continue
        if obstacle := _obstacle(function):
            report(obstacle)
        else:
            _rewrite(function)
    return True


def _is_quantized(value: Value) -> bool:
    return isinstance(value.type, TensorType) and isinstance(value.type.element, QuantizedType)


def _obstacle(function: Operation) -> Diagnostic | None:
    for argument in filter(_is_quantized, function.body.arguments):
        if not (argument.has_one_use() and argument.is_only_used_by(CAST)):
            return function.error(
                f"The argument with type {argument.type} should have one user, which should be tfr.cast."
            )
    for terminator in functions.returns_of(function):
        for value in filter(_is_quantized, terminator.operands):
            if not value.defined_by(CAST):
                message = "The producer of quantized type result should be a tfr.cast op."
                return (value.op or terminator).error(message)
    return None


def _rewrite(function: Operation) -> None:
    for argument in filter(_is_quantized, function.body.arguments):
        argument.type = _stored(argument.type)
    for terminator in functions.returns_of(function):
        for index, value in enumerate(tuple(terminator.operands)):
            if _is_quantized(value) and (cast := value.op):
                builder = Builder.before(terminator, cast.where)
                terminator.set_operand(index, wrapped(builder, cast.operands[0], _stored(value.type)))
                if not cast.has_uses():
                    cast.erase()
    functions.update_type(function)


def _stored(type: Type) -> Type:
    assert isinstance(type.element, QuantizedType)
    storage = type.element.storage
    element = FloatType(storage) if storage in FORMATS else IntegerType(int(storage.lstrip("siu")))
    return TensorType(type.shape, element)
