"""XLA's sharding strings: a serialized `OpSharding`, or text such as `{devices=[2,1]0,1}`."""

import math
import re
from collections.abc import Sequence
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


class Sharding(NamedTuple):
    """`trailing` has the kinds of the last dimensions, which do not cut the tensor."""

    kind: int
    dimensions: tuple[int, ...] = ()
    devices: tuple[int, ...] = ()
    trailing: tuple[int, ...] = ()
    elements: tuple["Sharding", ...] = ()

    @property
    def tiled_rank(self) -> int:
        return len(self.dimensions) - len(self.trailing) if self.kind == TILED else 0

    def normalized(self) -> "Sharding":
        """One spelling for all that mean the same."""
        if self.kind != TILED:
            return self._replace(elements=tuple(element.normalized() for element in self.elements))
        if len(self.devices) == 1:
            return Sharding(REPLICATED)
        if self.trailing != (REPLICATED,) or not self.dimensions or self.dimensions[-1] < 1:
            return self
        copies = self.dimensions[-1]
        if copies == 1:
            return Sharding(TILED, self.dimensions[:-1], self.devices)
        if copies == len(self.devices):
            return Sharding(REPLICATED)
        groups = (sorted(self.devices[at : at + copies]) for at in range(0, len(self.devices), copies))
        return self._replace(devices=tuple(device for group in groups for device in group))


def on_core(core: int) -> bytes:
    message = schema.new("OpSharding", "xla", type=MAXIMAL)
    message.tile_assignment_dimensions.append(1)
    message.tile_assignment_devices.append(core)
    return bytes(message.SerializeToString())


@cache
def decode(data: bytes) -> Sharding | None:
    """Return None for a string that is neither form. That is legal: it is passed on as it is."""
    message = schema.new("OpSharding", "xla")
    try:
        message.ParseFromString(data)
    except DecodeError:
        return _from_text(re.sub(r"\s+", "", data.decode("latin-1")))
    return _from_message(message)


def _from_message(message: schema.Message) -> Sharding:
    devices = tuple(message.tile_assignment_devices)
    if message.type == TUPLE:
        return Sharding(TUPLE, elements=tuple(map(_from_message, message.tuple_shardings)))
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
    return Sharding(TILED, dimensions, devices, tuple(_KINDS[kind] for kind in kinds))


def _iota(shape: Sequence[int], order: Sequence[int]) -> tuple[int, ...]:
    """Count from 0 in an array of that shape, transpose it, and flatten it."""
    order = order or range(len(shape))
    if sorted(order) != list(range(len(shape))):
        raise Malformed(f"{list(order)} is not a permutation of its {len(shape)} axes")
    if len(shape) > 64 or min(shape) < 1 or math.prod(shape) > MAX_DEVICES:
        raise Malformed(f"it must have from 1 to {MAX_DEVICES:,} devices")
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    return tuple(map(sum, product(*(range(0, shape[axis] * strides[axis], strides[axis]) for axis in order))))
