"""The closing lines of `-tf-optimize-for-inference`."""

from collections.abc import Sequence

from tfopt.dialects.tf.edge_names import spell_port, split_input
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.ir import Type, functions
from tfopt.models.model import Model
from tfopt.models.summary.facts import type_name
from tfopt.models.summary.report import type_text
from tfopt.pipeline.runner import stages
from tfopt.pipeline.steps import Step
from tfopt.programs.naming import stated_names

_MOST_LISTED = 8


def interface_lines(model: Model) -> list[str]:
    main = functions.functions_in(model.module)[0]
    type = functions.type_of(main)
    input_names, output_names = stated_names(main)
    inputs = list(zip(input_names, type.inputs, strict=False))
    others = main.walk("tf.Placeholder", "tf.PlaceholderWithDefault")
    inputs += [(name_in_location(op), op.result.type) for op in others]
    tensors = (spell_port(*split_input(each)) for each in output_names)
    return [
        f"inputs   {_listed(inputs)}",
        f"outputs  {_listed(list(zip(tensors, type.results, strict=False)))}",
    ]


def closing_lines(model: Model, interface: list[str], unchecked: Sequence[Step]) -> list[str]:
    """Saving takes the module apart, so the `interface_lines` are from before that."""
    before, after, sizes = model.size_as_read, model.size_as_saved, []
    if before and after:
        sizes = [
            f"nodes    {before.nodes:,} -> {after.nodes:,}",
            f"bytes    {before.bytes:,} -> {after.bytes:,}",
        ]
    verdict = "none"
    if model.largest_difference is not None:
        verdict = f"same results, with a largest difference of {model.largest_difference:.2g}"
        if later := [run.row.name for run, _ in stages(unchecked)]:
            passes = f"-{later[0]}" if len(later) == 1 else f"the {len(later)} later passes"
            verdict += f", before {passes}, which only -check-results covers"
    return [*sizes, *interface, f"check    {verdict}"]


def _listed(tensors: list[tuple[str, Type]]) -> str:
    shown = [
        f"{name}: {type_text(type_name(type.element), type.shape)}" for name, type in tensors[:_MOST_LISTED]
    ]
    more = [f"and {len(tensors) - _MOST_LISTED} more"] if len(tensors) > _MOST_LISTED else []
    return ", ".join([*shown, *more]) or "none"
