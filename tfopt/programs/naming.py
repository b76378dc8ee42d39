"""What the arguments and the results of a function are called when it runs.

Each is called by the first of these that it has: the variable that it stands for, its key in a SavedModel,
its name in `tf.entry_function`, the name in the text, and `arg0` or `result0`.
"""

import re

from tfopt.dialects import tf_saved_model
from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.variable_names import RESOURCE_NAME
from tfopt.dialects.tf_saved_model.attributes import tensor_name
from tfopt.ir import (
    Argument,
    ArrayAttr,
    DictAttr,
    IntegerAttr,
    Operation,
    StringAttr,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs.type_rules import is_ref_or_resource

_SPELLED = re.compile(r"%([\w$.-]+)", re.ASCII)


class SpelledName(str):
    """The name that an argument has in the text, or by its position."""


def argument_names(function: Operation, symbols: SymbolTable) -> list[str]:
    listed = _listed_names(function, "inputs", len(function.body.arguments))
    names: list[str] = []
    taken: set[str] = set()
    shared: dict[object, str] = {}
    for argument, attributes in zip(
        function.body.arguments, functions.argument_attributes(function), strict=True
    ):
        bound = symbols.lookup(attributes.get(tf_saved_model.BOUND_INPUT))
        name = stated_variable(attributes) or (tensor_name(bound) if bound else "")
        name = name or _key_of(attributes) or listed[argument.index] or _spelled_name(argument)
        if name in taken and not is_ref_or_resource(argument.type):
            name = SpelledName(f"arg{argument.index}")
        taken.add(name)
        names.append(shared.setdefault(attributes.get("tf._resource_arg_unique_id") or argument, name))
    return names


def _spelled_name(argument: Argument) -> str:
    where = argument.where
    found = _SPELLED.match(where[0].text, where[1]) if isinstance(where, tuple) else None
    return SpelledName(found[1] if found else f"arg{argument.index}")


def result_names(function: Operation) -> list[str]:
    attributes = functions.result_attributes(function)
    listed = _listed_names(function, "outputs", len(attributes))
    names = [
        _key_of(each) or name or _string(each, model_marks.VARIABLE)
        for each, name in zip(attributes, listed, strict=True)
    ]
    first = {name: index for index, name in reversed(list(enumerate(names)))}
    return [name if name and first[name] == index else f"result{index}" for index, name in enumerate(names)]


def stated_names(function: Operation) -> tuple[list[str], list[str]]:
    """What attributes call the arguments and the results, or nothing."""
    sides = (
        ("inputs", functions.argument_attributes(function)),
        ("outputs", functions.result_attributes(function)),
    )
    inputs, outputs = (
        [
            _key_of(each) or name
            for each, name in zip(side, _listed_names(function, key, len(side)), strict=True)
        ]
        for key, side in sides
    )
    return inputs, outputs


def _listed_names(function: Operation, key: str, count: int) -> list[str]:
    names = [name.removesuffix(":0") for name in functions.entry_names(function, key)]
    return (names + [""] * count)[:count]


def _key_of(attributes: DictAttr) -> str:
    path = attributes.get(tf_saved_model.INDEX_PATH)
    items = path.items if isinstance(path, ArrayAttr) else ()
    key = "/".join(str(item.value) for item in items if isinstance(item, StringAttr | IntegerAttr))
    return key or _string(attributes, model_marks.NAME)


def stated_variable(attributes: DictAttr) -> str:
    return _string(attributes, RESOURCE_NAME) or _string(attributes, model_marks.VARIABLE)


def _string(attributes: DictAttr, key: str) -> str:
    found = attributes.get(key)
    return found.value if isinstance(found, StringAttr) else ""
