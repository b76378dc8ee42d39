"""A stand-in for a loaded model, which has the variables that TensorFlow's tests expect."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tfopt.errors import Error
from tfopt.ir import F32, DenseAttr, Operation, TensorType
from tfopt.passes.saved_model.variable_values import session_name

ON_MISSING_DEVICE = "invalid_var"

_ZEROS = {"dense/kernel": (100, 50), "dense/bias": (50,)}
_REFERENCES = ("var1", "var2", "var3", ON_MISSING_DEVICE)
_VARIABLES = ("var1", "var2")

has_devices: ContextVar[bool] = ContextVar("has_devices", default=True)


class SessionFailure(Error):
    pass


@contextmanager
def without_devices() -> Iterator[None]:
    """What `-fail-to-fetch-local-device-manager` asks for."""
    token = has_devices.set(False)
    try:
        yield
    finally:
        has_devices.reset(token)


@contextmanager
def asking(op: Operation) -> Iterator[None]:
    """Turn the session's failures into errors at this op."""
    if not has_devices.get():
        raise op.error("failed to fetch device manager: No Local Device Manager")
    try:
        yield
    except SessionFailure as failure:
        raise op.error(str(failure)) from None


def fetch(name: str) -> DenseAttr | None:
    """The tensor of this name, or None if the name stands for a reference to a variable."""
    if name in _REFERENCES:
        return None
    if name.startswith("var"):
        raise SessionFailure(f"Can't find variable {name} in session")
    return DenseAttr.of(TensorType(_ZEROS.get(name, ()), F32), [0 if name in _ZEROS else 1])


def value_of(handle: Operation) -> DenseAttr | None:
    name = session_name(handle)
    if (tensor := fetch(name)) is not None or name == ON_MISSING_DEVICE:
        return tensor
    exists = (
        handle.string("container", "") in ("", "localhost") and handle.string("shared_name") in _VARIABLES
    )
    return DenseAttr.of(TensorType((0,), F32), []) if exists else None
