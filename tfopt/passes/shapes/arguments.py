"""The `input-arg-shapes` option: `2,?::3` gives the arguments of @main the shapes 2x?, scalar and 3."""

import re

from tfopt.inference.algebra import MAX_SIZE, Size, Sizes
from tfopt.ir import Argument, OpaqueAttr, Operation, TensorType, functions
from tfopt.ir.types import spell_sizes

_BOUNDS = r"(#\w+\.(?:bounds<|type_extensions<bounds = \[))[^\]>]*(\]?>)"


def parse_shapes(module: Operation, text: str) -> list[Sizes]:
    if not text:
        return []
    shapes = text.split(":")
    if "*" in shapes:
        raise module.error("Missing input argument shapes")
    return [tuple(_parse_size(module, word) for word in shape.split(",") if word) for shape in shapes]


def _parse_size(module: Operation, word: str) -> Size:
    word = word.strip()
    if word in ("?", "-1"):
        return None
    if not re.fullmatch(r"\+?[0-9]{1,19}", word) or int(word) > MAX_SIZE:
        raise module.error(f"RET_CHECK failure: '{word}' in input-arg-shapes is not a size")
    return int(word)


def set_argument_shapes(main: Operation, shapes: list[Sizes]) -> bool:
    """Retype the arguments, and say whether any changed."""
    if functions.is_declaration(main):
        raise main.error("input-arg-shapes needs @main to have a body")
    arguments = main.body.arguments
    if len(shapes) < len(arguments):
        raise main.error(f"input-arg-shapes has shapes for {len(shapes)} of the {len(arguments)} arguments")
    types = tuple(
        _reshaped(main, argument, shape) for argument, shape in zip(arguments, shapes, strict=False)
    )
    if types == main.body.argument_types:
        return False
    for argument, type in zip(arguments, types, strict=True):
        argument.type = type
    functions.set_type(main, types, functions.type_of(main).results)
    return True


def _reshaped(main: Operation, argument: Argument, shape: Sizes) -> TensorType:
    """In a type with bounds, the given sizes become the bounds of the dynamic axes."""
    type = argument.type
    if not isinstance(type, TensorType) or type.rank not in (None, len(shape)):
        raise main.error(
            f"input-arg-shapes gives rank {len(shape)} to argument {argument.index} of type {type}"
        )
    spelled = re.fullmatch(_BOUNDS, type.encoding.text) if isinstance(type.encoding, OpaqueAttr) else None
    if spelled is None or type.shape is None:
        return TensorType(shape, type.element)
    pairs = list(zip(type.shape, shape, strict=True))
    bounds = spell_sizes(tuple(new if old is None else None for old, new in pairs))
    encoding = OpaqueAttr(spelled[1] + ", ".join(bounds) + spelled[2])
    return TensorType([None if old is None else new for old, new in pairs], type.element, encoding)
