"""The enumerations and the dimension numbers of HLO."""

import re
from collections.abc import Mapping
from typing import Any

from tfopt.errors import Error
from tfopt.opdefs.structures import Enumeration, Field, Structure

COMPARISON_DIRECTION = Enumeration("comparison_direction", "EQ NE GE GT LE LT")
COMPARISON_TYPE = Enumeration("comparison_type", "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED")

_ROLES = {
    "input": {"b": "input_batch_dimension", "f": "input_feature_dimension"},
    "kernel": {"i": "kernel_input_feature_dimension", "o": "kernel_output_feature_dimension"},
    "output": {"b": "output_batch_dimension", "f": "output_feature_dimension"},
}


class ConvolutionLayout(Structure):
    """`[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`: what each axis of the input, kernel and output is for."""

    def __init__(self) -> None:
        lone = {key: 0 for roles in _ROLES.values() for key in roles.values()}
        super().__init__("conv", **lone, **{f"{side}_spatial_dimensions": () for side in _ROLES})

    def spell(self, fields: Mapping[str, Any]) -> str:
        lists = []
        for side, roles in _ROLES.items():
            labels = {fields[key]: letter for letter, key in roles.items()}
            labels |= {axis: str(number) for number, axis in enumerate(fields[f"{side}_spatial_dimensions"])}
            rank = len(fields["input_spatial_dimensions"]) + 2
            if sorted(labels) != list(range(rank)):
                raise Error(
                    f"expected the {side} dimensions of a convolution to be a permutation of {rank} axes"
                )
            lists.append(", ".join(labels[axis] for axis in range(rank)))
        return "[{}]x[{}]->[{}]".format(*lists)

    def fields_in(self, body: str) -> Mapping[str, Field]:
        if body.lstrip().startswith("raw"):
            return super().fields_in(body.lstrip().removeprefix("raw"))
        match = re.fullmatch(r"\[([\w,]*)\]x\[([\w,]*)\]->\[([\w,]*)\]", "".join(body.split()))
        if match is None:
            raise Error("expected dimension numbers like [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]")
        fields: dict[str, Field] = {}
        for (side, roles), text in zip(_ROLES.items(), match.groups(), strict=True):
            labels = text.split(",")
            spatial = [str(number) for number in range(len(labels) - 2)]
            if sorted(labels) != sorted([*roles, *spatial]):
                raise Error(
                    f"expected the {side} dimensions to be {', '.join([*roles, *spatial])}, each once"
                )
            fields |= {key: labels.index(letter) for letter, key in roles.items()}
            fields[f"{side}_spatial_dimensions"] = list(map(labels.index, spatial))
        return fields


ATTRIBUTES: list[Structure | Enumeration] = [
    COMPARISON_DIRECTION,
    COMPARISON_TYPE,
    Enumeration("fft_type", "FFT IFFT RFFT IRFFT"),
    Enumeration("precision", "DEFAULT HIGH HIGHEST"),
    Enumeration("rng_algorithm", "DEFAULT THREE_FRY PHILOX"),
    Enumeration("rng_distribution", "UNIFORM NORMAL"),
    Enumeration("transpose", "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"),
    ConvolutionLayout(),
    Structure(
        "dot",
        lhs_batching_dimensions=(),
        rhs_batching_dimensions=(),
        lhs_contracting_dimensions=(),
        rhs_contracting_dimensions=(),
    ),
    Structure(
        "gather",
        offset_dims=(),
        collapsed_slice_dims=(),
        operand_batching_dims=(),
        start_indices_batching_dims=(),
        start_index_map=(),
        index_vector_dim=0,
    ),
    Structure(
        "scatter",
        update_window_dims=(),
        inserted_window_dims=(),
        input_batching_dims=(),
        scatter_indices_batching_dims=(),
        scatter_dims_to_operand_dims=(),
        index_vector_dim=0,
    ),
]
