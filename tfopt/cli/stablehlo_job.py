"""`tfopt-translate -tf-to-stablehlo`, which takes the flags of `tf-to-stablehlo-translate`."""

from tfopt.cli import job
from tfopt.cli.command import Arguments, UsageError
from tfopt.cli.printing_flags import style_of
from tfopt.cli.text_job import write_text
from tfopt.ir import Failure
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.models.graph.feeds import parse_names
from tfopt.models.input_shapes import give_input_shapes
from tfopt.models.model import Model
from tfopt.protos.formats import refuse_foreign_output
from tfopt.syntax.printer import to_pieces

_LARGEST_SHOWN = 16
"""With `-e`, constants of more elements are left out."""


def run(arguments: Arguments, path: str) -> int:
    refuse_foreign_output(arguments.text("o"))
    signatures = parse_names(arguments.text("exported-model-signatures"))
    if len(signatures) > 1:
        raise UsageError("-exported-model-signatures takes one signature; convert each on its own")
    tags = parse_names(arguments.text("tags")) or None
    try:
        with reporting_to(job.console(None)), reporting_errors():
            model = Model.load(path, tags=tags, signature=next(iter(signatures), None), for_serving=True)
            model.output_format(arguments.text("o", "-"))
            if arguments.has("input-arg-shapes"):
                give_input_shapes(model, "", arguments.text("input-arg-shapes"))
            model.apply("tf-to-stablehlo")
    except Failure:
        return 1
    style = style_of(arguments)
    style = style._replace(elide_above=_LARGEST_SHOWN) if arguments.on("e") else style
    write_text(arguments.text("o", "-"), to_pieces(model.module, style))
    return 0
