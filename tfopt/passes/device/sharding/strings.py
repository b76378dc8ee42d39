"""XLA's sharding strings: a serialized `OpSharding`, or text such as `{devices=[2,1]0,1}`."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from typing import NamedTuple

from google.protobuf.message import DecodeError

from tfopt.protos import schema

MAX_DEVICES = 1 << 20

REPLICATED, MAXIMAL, TUPLE, TILED, MANUAL, UNKNOWN = range(6)
_KINDS = {"replicated": REPLICATED, "manual": MANUAL, "unknown": UNKNOWN}
_NUMBERS = r"[0-9]{1,18}(?:,[0-9]{1,18})*"
_TILING = re.compile(
    rf"devices=\[(?P<dimensions>{_NUMBERS})\]"
    rf"(?:(?P<devices>{_NUMBERS})|<=\[(?P<shape>{_NUMBERS})\](?:T\((?P<order>{_NUMBERS})\))?)"
    r"(?:(?P<replicate>last_tile_dim_replicate)|last_tile_dims=\{(?P<trailing>[a-z,]+)\})?"
)


class Malformed(Exception):
    """The text has the form of a sharding, but its numbers do not fit together."""


class Iota(NamedTuple):
    """The devices of `<=[shape]T(order)`."""

    shape: tuple[int, ...]
    order: tuple[int, ...]

    def simplified(self) -> "Iota":
        """Without sizes of 1, and with neighbours merged that the permutation keeps together."""
        axes = [axis for axis, size in enumerate(self.shape) if size != 1]
        runs: list[list[int]] = []
        for axis in (axis for axis in self.order or range(len(self.shape)) if axis in axes):
            if runs and axes.index(axis) == axes.index(runs[-1][-1]) + 1:
                runs[-1].append(axis)
            else:
                runs.append([axis])
        ordered = sorted(runs)
        shape = tuple(math.prod(self.shape[axis] for axis in run) for run in ordered)
        return Iota(shape, tuple(map(ordered.index, runs))) if runs else Iota((1,), (0,))


@dataclass(frozen=True)
class Sharding:
    """`trailing` has the kinds of the last dimensions, which do not cut the tensor.

    `iota` is the short way in which a text wrote the devices, if it did.
    """

    kind: int
    dimensions: tuple[int, ...] = ()
    devices: tuple[int, ...] = ()
    trailing: tuple[int, ...] = ()
    elements: tuple["Sharding", ...] = ()
    iota: Iota | None = field(default=None, compare=False)

    @property
    def tiled_rank(self) -> int:
        return len(self.dimensions) - len(self.trailing) if self.kind == TILED else 0

    def normalized(self) -> "Sharding":
        """One spelling for all that mean the same."""
        if self.kind != TILED:
            return replace(self, elements=tuple(element.normalized() for element in self.elements))
        if len(self.devices) == 1:
            return Sharding(REPLICATED)
        if self.trailing != (REPLICATED,) or not self.dimensions or self.dimensions[-1] < 1:
            return self
        copies = self.dimensions[-1]
        if copies == 1:
            return Sharding(TILED, self.dimensions[:-1], self.devices, iota=self.iota)
        if copies == len(self.devices):
            return Sharding(REPLICATED)
        groups = (sorted(self.devices[at : at + copies]) for at in range(0, len(self.devices), copies))
        devices = tuple(device for group in groups for device in group)
        return self if devices == self.devices else replace(self, devices=devices, iota=None)


def on_core(core: int) -> bytes:
    message = schema.new("OpSharding", "xla", type=MAXIMAL)
    message.tile_assignment_dimensions.append(1)
    message.tile_assignment_devices.append(core)
    return bytes(message.SerializeToString())


@cache
def decode(data: bytes) -> Sharding | None:
    """Return None for a string that is neither form. That is legal: it is passed on as it is."""
    return decode_binary(data) or _from_text(_compact(data))


def decode_binary(data: bytes) -> Sharding | None:
    message = _parsed(data)
    return None if message is None else from_message(message)


def to_message(data: bytes) -> schema.Message | None:
    """The `OpSharding` of a string. A binary one keeps its fields, and a text one is normalized."""
    message = _parsed(data)
    if message is None and (sharding := decode(data)):
        return _as_message(sharding.normalized())
    return message


def _compact(data: bytes) -> str:
    return re.sub(r"\s+", "", data.decode("latin-1"))


def _parsed(data: bytes) -> schema.Message | None:
    try:
        return schema.message_class("OpSharding", "xla").FromString(data)
    except DecodeError:
        return None


def _as_message(sharding: Sharding) -> schema.Message:
    message = schema.new("OpSharding", "xla", type=sharding.kind)
    message.tuple_shardings.extend(map(_as_message, sharding.elements))
    message.tile_assignment_dimensions.extend(sharding.dimensions)
    if (iota := sharding.iota) is not None:
        message.iota_reshape_dims.extend(iota.shape)
        message.iota_transpose_perm.extend(iota.order)
    else:
        message.tile_assignment_devices.extend(sharding.devices)
    if sharding.trailing == (REPLICATED,):
        message.replicate_on_last_tile_dim = True
    else:
        message.last_tile_dims.extend(sharding.trailing)
    return message


def from_message(message: schema.Message) -> Sharding:
    devices = tuple(message.tile_assignment_devices)
    if message.type == TUPLE:
        return Sharding(TUPLE, elements=tuple(map(from_message, message.tuple_shardings)))
    if message.type != TILED:
        return Sharding(message.type, devices=devices if message.type == MAXIMAL else ())
    if message.iota_reshape_dims:
        devices = _iota(message.iota_reshape_dims, message.iota_transpose_perm)
    trailing = tuple(message.last_tile_dims) or (REPLICATED,) * message.replicate_on_last_tile_dim
    return Sharding(TILED, tuple(message.tile_assignment_dimensions), devices, trailing)


def _from_text(text: str) -> Sharding | None:
    if text[:1] + text[-1:] != "{}":
        return None
    body = re.sub(r'metadata=\{(?>(?:[^{}"]|"(?>(?:[^"\\]|\\.)*)")*)\}', "", text[1:-1])
    if body in _KINDS:
        return Sharding(_KINDS[body])
    if maximal := re.fullmatch(r"maximaldevice=([0-9]{1,18})", body):
        return Sharding(MAXIMAL, devices=(int(maximal[1]),))
    if tiling := _TILING.fullmatch(body):
        return _from_tiling(tiling)
    parts = re.findall(r"\{(?>(?:[^{}]|\{[a-z,]*\})*)\}", body)
    elements = [_from_text(part) for part in parts] if ",".join(parts) == body else [None]
    return None if None in elements else Sharding(TUPLE, elements=tuple(filter(None, elements)))


def _from_tiling(tiling: re.Match[str]) -> Sharding | None:
    dimensions, devices, shape, order = (
        tuple(map(int, tiling[name].split(","))) if tiling[name] else ()
        for name in ("dimensions", "devices", "shape", "order")
    )
    kinds = tiling["trailing"].split(",") if tiling["trailing"] else []
    if tiling["replicate"]:
        kinds = ["replicated"]
    if not _KINDS.keys() >= set(kinds):
        return None
    devices = devices or _iota(shape, order)
    if len(devices) != math.prod(dimensions):
        raise Malformed(f"it has {len(devices)} devices for the tiles {list(dimensions)}")
    iota = Iota(shape, order).simplified() if shape else None
    return Sharding(TILED, dimensions, devices, tuple(_KINDS[kind] for kind in kinds), iota=iota)


def _iota(shape: Sequence[int], order: Sequence[int]) -> tuple[int, ...]:
    """Count from 0 in an array of that shape, transpose it, and flatten it."""
    order = order or range(len(shape))
    if sorted(order) != list(range(len(shape))):
        raise Malformed(f"{list(order)} is not a permutation of its {len(shape)} axes")
    if len(shape) > 64 or min(shape) < 1 or math.prod(shape) > MAX_DEVICES:
        raise Malformed(f"it must have from 1 to {MAX_DEVICES:,} devices")
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    return tuple(map(sum, product(*(range(0, shape[axis] * strides[axis], strides[axis]) for axis in order))))
