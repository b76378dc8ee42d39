"""Where each tensor stands in the nested arguments or results of a saved Python function."""

from collections.abc import Iterator

from tfopt.ir import ArrayAttr, IntegerAttr, StringAttr
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

_Path = tuple[int | str, ...]

_ADVICE = (
    "This likely means that you have @tf.function on an exported function instead of "
    "@tf.function(input_signature=[...]). Consider annotating an input_signature or narrowing your set of "
    "exported names to not include this function."
)


def index_paths(structure: Message, what: str) -> list[ArrayAttr]:
    """The path to each tensor of a StructuredValue, in flattened order. `what` names it in errors."""
    leaves = list(_leaves(structure, ()))
    if others := [_unhandled(leaf, path) for leaf, path in leaves if not leaf.HasField("tensor_spec_value")]:
        raise StatusError(f"in {what}: {''.join(others)}{_ADVICE}")
    return [
        ArrayAttr(StringAttr(step) if isinstance(step, str) else IntegerAttr(step) for step in path)
        for _, path in leaves
    ]


def _leaves(value: Message, path: _Path) -> Iterator[tuple[Message, _Path]]:
    kind = value.WhichOneof("kind")
    if kind in ("list_value", "tuple_value"):
        for index, item in enumerate(getattr(value, kind).values):
            yield from _leaves(item, (*path, index))
    elif kind == "dict_value":
        for key in sorted(value.dict_value.fields):
            yield from _leaves(value.dict_value.fields[key], (*path, key))
    elif kind != "none_value":
        yield value, path


def _unhandled(value: Message, path: _Path) -> str:
    kind = value.WhichOneof("kind")
    number = value.DESCRIPTOR.fields_by_name[kind].number if kind else 0
    steps = "".join(f".{step}" for step in path)
    return f"Unhandled structured value kind {number} at index path: <value>{steps}\n"
