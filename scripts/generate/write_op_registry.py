"""Write tfopt/dialects/tf/registry.table from the TensorFlow that this Python has installed.

    python scripts/generate/write_op_registry.py [OUTPUT]

tfopt/dialects/op_registry.py explains the notation.
"""

import argparse
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tensorflow as tf
from tensorflow.core.framework import op_def_pb2, types_pb2
from tensorflow.python.client import pywrap_tf_session
from tensorflow.python.framework import test_ops

TABLE = Path(__file__).parents[2] / "tfopt" / "dialects" / "tf" / "registry.table"
FIELDS = {"int": "i", "float": "f", "bool": "b", "string": "s"}


def registered_ops() -> list[Any]:
    """The definitions by name, less those that only TensorFlow's own tests use."""
    data = pywrap_tf_session.TF_GetBuffer(pywrap_tf_session.TF_GetAllOpList())
    ops = op_def_pb2.OpList.FromString(data).op
    test_names = {name.rstrip("_").replace("_", ">") for name in dir(test_ops)} - {"Any"}
    return sorted((op for op in ops if op.name not in test_names), key=lambda op: op.name)


def spell_argument(argument: Any) -> str:
    if argument.type_list_attr:
        type = f"{argument.type_list_attr}..."
    else:
        type = argument.type_attr or types_pb2.DataType.Name(argument.type)
    count = f"{argument.number_attr}*" if argument.number_attr else ""
    return f"{argument.name}: {'&' if argument.is_ref else ''}{count}{type}"


def spell_tuple(items: Iterable[object]) -> str:
    return repr(tuple(items)).replace(" ", "")


def spell_value(kind: str, value: Any) -> str:
    if kind == "type":
        return repr(types_pb2.DataType.Name(value))
    if kind == "shape":
        sizes = (None if dimension.size < 0 else dimension.size for dimension in value.dim)
        return "None" if value.unknown_rank else spell_tuple(sizes)
    if kind == "tensor":
        array = tf.make_ndarray(value)
        return spell_tuple([types_pb2.DataType.Name(value.dtype), array.shape, array.ravel().tolist()])
    if kind == "float":
        return repr(value).replace("inf", "1e999") if math.isinf(value) else shortest_float(value)
    return repr(value).replace(" ", "\\x20")


def shortest_float(value: float) -> str:
    """The fewest digits that round to the same 32-bit float."""
    return str(tf.constant(value, tf.float32).numpy())


def spell_default(attribute: Any) -> str:
    kind = attribute.type.removeprefix("list(").removesuffix(")")
    field = FIELDS.get(kind, kind)
    if kind == attribute.type:
        return spell_value(kind, getattr(attribute.default_value, field))
    return f"[{','.join(spell_value(kind, item) for item in getattr(attribute.default_value.list, field))}]"


def spell_attribute(attribute: Any) -> str:
    words = [f"{attribute.name}:", attribute.type]
    allowed = attribute.allowed_values.list
    if names := [*map(types_pb2.DataType.Name, allowed.type), *map(bytes.decode, allowed.s)]:
        words += ["in", "|".join(names)]
    if attribute.has_minimum:
        words += [">=", str(attribute.minimum)]
    if attribute.HasField("default_value"):
        words += ["=", spell_default(attribute)]
    return " ".join(words)


def spell_op(op: Any) -> str:
    inputs, outputs = (", ".join(map(spell_argument, side)) for side in (op.input_arg, op.output_arg))
    words = [op.name, f"({inputs}) -> ({outputs})"]
    if op.attr:
        words.append(f"{{{', '.join(map(spell_attribute, op.attr))}}}")
    if op.is_stateful:
        words.append("stateful")
    return " ".join(words)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the table of TensorFlow's op registry.")
    parser.add_argument("output", nargs="?", type=Path, default=TABLE)
    output = parser.parse_args().output
    heading = f"# The ops of TensorFlow {tf.__version__}. Written by scripts/generate/write_op_registry.py."
    output.write_text("\n".join([heading, "", *map(spell_op, registered_ops()), ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
