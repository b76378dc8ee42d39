"""Telling the inputs that switch a model between training and inference, by their names and types."""

import re

from tfopt.dialects.tf.node_names import name_in_location
from tfopt.ir import (
    I1,
    UNKNOWN_LOC,
    Diagnostic,
    FloatType,
    Location,
    Operation,
    Type,
    Value,
    functions,
    report,
)
from tfopt.passes.deployment.dropout import UNIFORM_DRAWS

_PHASE = re.compile(r"train|phase", re.IGNORECASE)
_TESTING = re.compile(r"test|infer|eval", re.IGNORECASE)
_KEEPING = re.compile(r"keep", re.IGNORECASE)
_DROPPING = re.compile(r"drop.*rate|rate.*drop", re.IGNORECASE)


def value_for_inference(name: str, element: Type) -> bool | float | None:
    """None unless the name is that of a training switch. Its last part counts before its scopes."""
    for text in (name.rpartition("/")[2], name):
        if element is I1 and (_TESTING.search(text) or _PHASE.search(text)):
            return bool(_TESTING.search(text))
        if isinstance(element, FloatType) and (_KEEPING.search(text) or _DROPPING.search(text)):
            return float(bool(_KEEPING.search(text)))
    return None


def warn(location: Location, message: str) -> None:
    """A model has no lines to point at, and the message names what it is about."""
    report(Diagnostic(location if location.position() else UNKNOWN_LOC, message, "warning"))


def warn_of_switches(module: Operation) -> None:
    for main in functions.functions_in(module):
        if functions.is_entry(main):
            has_dropout = bool(module.walk(*UNIFORM_DRAWS))
            for name, value in _inputs(main).items():
                if (pin := _pin(name, value, has_dropout)) is not None:
                    advice = f"pin it with -tf-input-values={name}={str(pin).lower()}"
                    warn(value.location, f"'{name}' looks like a training switch; {advice}")


def _inputs(main: Operation) -> dict[str, Value]:
    arguments = dict(zip(functions.entry_names(main, "inputs"), main.body.arguments, strict=False))
    others = main.walk("tf.Placeholder", "tf.PlaceholderWithDefault")
    return arguments | {name_in_location(op): op.result for op in others}


def _pin(name: str, value: Value, has_dropout: bool) -> bool | float | None:
    if not value.has_uses() or value.type.shape:
        return None
    pin = value_for_inference(name, value.type.element)
    if value.type.element is not I1:
        return pin if has_dropout else None
    return False if pin is None and (has_dropout or "Placeholder" in name) else pin
