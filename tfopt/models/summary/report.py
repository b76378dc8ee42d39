"""`ModelSummary`, and how it is laid out for people."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tfopt.errors import printable
from tfopt.ir.types import spell_sizes
from tfopt.models.summary.facts import SignatureFacts, TensorFacts, WeightFacts, by_count
from tfopt.styles import columns, paint

CONTROL_FLOW_KEYS = {"loop": "loops", "branch": "branches", "call": "calls"}
"""For each kind of interface that an op may have, the key under which it counts."""

_MOST_LISTED = 24
_WIDEST_PADDED = 48
_CONTROL_FLOW = {
    "loops": ("loop", "loops"),
    "branches": ("If or Case", "If or Case"),
    "v1_loops": ("v1 loop", "v1 loops"),
    "v1_switches": ("v1 Switch", "v1 Switches"),
    "calls": ("call", "calls"),
}

_Section = tuple[str, Sequence[str]]


class ModelSummary(dict[str, Any]):
    """The dictionary that `-summary=json` prints. As a string, it is what `-summary` prints."""

    @classmethod
    def of(
        cls,
        format: str,
        *,
        ops: Mapping[str, int],
        variables: WeightFacts,
        constants: WeightFacts,
        control_flow: Mapping[str, int],
        **others: Any,
    ) -> "ModelSummary":
        """Every summary has every key, in one order."""
        summary = cls(format=format, tensorflow=None, tags=[], other_graphs=[], checkpoint=None, assets=[])
        summary.update(inputs=[], outputs=[], signatures={})
        summary.update(parameters=variables["elements"] + constants["elements"])
        summary.update(variables=variables, constants=constants, nodes=sum(ops.values()), functions=0)
        summary.update(control_flow={kind: control_flow.get(kind, 0) for kind in _CONTROL_FLOW})
        summary.update(custom_ops=[], ops=by_count(ops))
        summary.update(others)
        return summary

    def __str__(self) -> str:
        return self.text()

    def text(self, width: int = 100, colour: bool = False) -> str:
        """Only the table of ops minds the `width`: a name is never cut or wrapped, so it can be copied."""
        sections = [
            (self["format"], _table(list(self._origin()))),
            *self._interface(colour),
            (f"Parameters: {self['parameters']:,}", _table(list(self._weights()))),
            (f"Nodes: {self['nodes']:,}", _table(list(self._structure(colour)))),
            ("Ops", _grid(self["ops"], width - 2)),
        ]
        return "\n\n".join(
            "\n".join([paint(_safe(title), "bold", colour), *(f"  {line}" for line in lines)])
            for title, lines in sections
        )

    def _origin(self) -> Iterator[list[str]]:
        others = "; ".join(",".join(tags) for tags in self["other_graphs"])
        rows = {
            "written by": self["tensorflow"] and f"TensorFlow {self['tensorflow']}",
            "tags": ",".join(self["tags"]),
            "other graphs": others and f"{others} (choose with -tf-savedmodel-tags)",
            "checkpoint": self["checkpoint"],
            "assets": ", ".join(_shortened(self["assets"])),
        }
        return ([label, _safe(value)] for label, value in rows.items() if value)

    def _interface(self, colour: bool) -> Iterator[_Section]:
        signatures: dict[str, SignatureFacts] = self["signatures"]
        for name, signature in signatures.items():
            sides = ("input", signature["inputs"]), ("output", signature["outputs"])
            rows = [[role, *row] for role, side in sides for row in _tensor_rows(side, "tensor", colour)]
            yield f"{'Function' if self['format'] == 'MLIR' else 'Signature'} {name}", _table(rows)
        for title, key in () if signatures else (("Inputs", "inputs"), ("Likely outputs", "outputs")):
            yield title, _table(_tensor_rows(self[key], "op", colour)) or ["none"]

    def _weights(self) -> Iterator[list[str]]:
        for kind in ("variables", "constants"):
            facts: WeightFacts = self[kind]
            if facts["tensors"]:
                held = f"{facts['elements']:,} in {_counted(facts['tensors'], 'tensor', 'tensors')}"
                yield [kind, held, _size(facts["bytes"]), _safe(", ".join(facts["types"]))]

    def _structure(self, colour: bool) -> Iterator[list[str]]:
        flow = [
            _counted(count, *_CONTROL_FLOW[kind]) for kind, count in self["control_flow"].items() if count
        ]
        custom = _safe(", ".join(_shortened(self["custom_ops"])))
        yield ["functions", f"{self['functions']:,}" if self["functions"] else "none"]
        yield ["control flow", ", ".join(flow) or "none"]
        yield ["custom ops", paint(custom, "caution", colour) if custom else "none"]


def type_text(type: str | None, shape: Sequence[int | None] | None) -> str:
    """As in `f32[?,224,224,3]`. An unknown rank is `[*]`."""
    return f"{type or '?'}[{','.join(spell_sizes(None if shape is None else tuple(shape)))}]"


def _tensor_rows(tensors: Sequence[TensorFacts], detail: str, colour: bool) -> list[list[str]]:
    """The last column is the `detail`, unless that says nothing new."""
    rows = []
    for each in tensors[:_MOST_LISTED]:
        said = each["op"] if detail == "op" else each["tensor"] != each["name"] and each["tensor"]
        note = paint(_safe(said), "faint", colour) if said and said != "Placeholder" else ""
        rows.append([_safe(each["name"]), _safe(type_text(each["type"], each["shape"])), note])
    if len(tensors) > _MOST_LISTED:
        rows.append([f"and {len(tensors) - _MOST_LISTED:,} more; -summary=json has all"])
    return rows


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Only the last cell of a row may be painted."""
    padded = itertools.zip_longest(*(row[:-1] for row in rows), fillvalue="")
    widths = [min(max(map(columns, cells)), _WIDEST_PADDED) for cells in padded]
    return ["  ".join([*map(_padded, row[:-1], widths), row[-1]]).rstrip() for row in rows]


def _grid(counts: Mapping[str, int], width: int) -> list[str]:
    """In columns, to be read downwards."""
    if not counts:
        return ["none"]
    digits = len(f"{max(counts.values()):,}")
    cells = [f"{count:>{digits},} {_safe(name)}" for name, count in counts.items()]
    widest = min(max(map(columns, cells)), _WIDEST_PADDED)
    height = -(-len(cells) // max((width + 2) // (widest + 2), 1))
    return ["  ".join(_padded(cell, widest) for cell in cells[row::height]).rstrip() for row in range(height)]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def _safe(text: str) -> str:
    """A name must not steer the terminal, nor pose as a line of ours."""
    return printable(text).translate({9: r"\09", 10: r"\0A", 0x2028: r"\E2\80\A8", 0x2029: r"\E2\80\A9"})


def _shortened(names: Sequence[str]) -> list[str]:
    more = [f"and {len(names) - _MOST_LISTED:,} more"] if len(names) > _MOST_LISTED else []
    return [*names[:_MOST_LISTED], *more]


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _size(count: int) -> str:
    for power, unit in ((30, "GiB"), (20, "MiB"), (10, "KiB")):
        if count >> power:
            return f"{count / (1 << power):,.1f} {unit}"
    return _counted(count, "byte", "bytes")
