"""The tensors that a caller supplies and asks for, and how flags spell their types and shapes."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tfopt.ir import Shape, TensorType, TfType, Type
from tfopt.protos.dtypes import dtype_named, element_type
from tfopt.protos.status import StatusError

_WITH_SUBTYPE = re.compile(r"([^()]*)\(([^()]*)\)")
_SIZE = re.compile(r"\s*(\?|-1|\+?[0-9]{1,18})\s*")


class Feed(NamedTuple):
    name: str
    """`node` or `node:port`."""
    shape: Shape = ()
    element: Type | None = None
    """None for the type that the graph gives the tensor."""


class Boundary(NamedTuple):
    """The arguments and results of the function to make, and the nodes that it must run besides."""

    feeds: Sequence[Feed] = ()
    fetches: Sequence[str] = ()
    targets: Sequence[str] = ()


def parse_names(text: str) -> list[str]:
    return [name for name in text.split(",") if name]


def parse_feeds(names_text: str, types_text: str, shapes_text: str) -> list[Feed]:
    """Read the three lists. If there are no shapes at all, every feed is a scalar."""
    names = parse_names(names_text)
    types = _split_types(types_text) if types_text else [""] * len(names)
    shapes = shapes_text.split(":") if shapes_text else [""] * len(names)
    for what, label, items in (("type", "data_types", types), ("shape", "input_shapes", shapes)):
        if len(items) != len(names):
            counts = f"#arrays {len(names)}, #{label} {len(items)}"
            raise StatusError(
                f"Length of input node array and data {what} doesn't match ({counts})", "FAILED_PRECONDITION"
            )
    for name, count in Counter(names).items():
        if count > 1:
            raise StatusError(f"tensor {name} is repeated in the arrays flag", "FAILED_PRECONDITION")
    return list(map(Feed, names, map(_parse_shape, shapes), map(_parse_element, types)))


def _split_types(text: str) -> list[str]:
    """Split at the commas that are outside parentheses."""
    items = [""]
    is_inside = False
    for character in text:
        if character in "()":
            if is_inside == (character == "("):
                raise StatusError(f"Syntax error: unexpected '{character}' in input data types: '{text}'")
            is_inside = not is_inside
        if character == "," and not is_inside:
            items.append("")
        else:
            items[-1] += character
    if is_inside:
        raise StatusError(f"Syntax error: expected a ')' in input data types '{text}'")
    return items


def _parse_shape(text: str) -> Shape:
    if text == "*":
        return None
    sizes = [size for size in text.split(",") if size]
    if not all(map(_SIZE.fullmatch, sizes)):
        raise StatusError(f"Invalid input shape '{text}': a size is a whole number, or ? if it is unknown")
    return tuple(None if size.strip() in ("?", "-1") else int(size) for size in sizes)


def _parse_element(text: str) -> Type | None:
    if not text:
        return None
    if text == "DT_INVALID":
        raise StatusError("Use '' if want to use the type from graph.")
    parts = _WITH_SUBTYPE.fullmatch(text)
    name = parts[1] if parts else text
    if not (dtype := dtype_named(name)):
        raise StatusError(f"Invalid node type '{text}'")
    if parts is None:
        return element_type(dtype)
    shape, _, held = parts[2].rpartition(":")
    if not (held_dtype := dtype_named(held)):
        raise StatusError(f"Invalid type: '{held}'")
    if name not in ("DT_RESOURCE", "DT_VARIANT"):
        raise StatusError(f"{name} takes no subtypes.")
    return TfType(
        name.removeprefix("DT_").lower(), [TensorType(_parse_shape(shape), element_type(held_dtype))]
    )
