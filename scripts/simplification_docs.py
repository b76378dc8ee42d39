"""Write docs/simplification.md from the tables of folds, kernels and shape rules."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from tfopt.fold import OP_FOLDS, kernels, limits
from tfopt.shapes import rules

PAGE = Path(__file__).resolve().parents[1] / "docs" / "simplification.md"
FOLDING = f"""# Simplification

<!-- Written by scripts/simplification_docs.py. -->

`-tf-standard-pipeline` turns an imported model into what TensorFlow turns it into. `-canonicalize` folds
constants, and `-tf-shape-inference` makes types more precise.

## Ops that fold

An op on constants is evaluated with numpy if TensorFlow has a CPU kernel for its types. Folding stops at
`tf.Identity`. Any op that is not listed here stays as it is.

Integer results, and float results that IEEE defines exactly, equal TensorFlow's bit for bit, but for the bits
of a NaN. Complex products and the float results of the ops marked † are within 16 units in the last place of
the tensor's largest element.

An op also stays if:

- its kernel would report an error, as for a division of integers by zero;
- libraries disagree on its result, as for a cast out of range, a NaN under `ArgMax`, or a transcendental
  function of a complex number;
- its result has over {limits.SMALL_RESULT_BITS // 8192} KiB and over {limits.MAX_GROWTH} times
  the size of its operands, or those have over {limits.MAX_OPERAND_BITS >> 23} MiB, which is TensorFlow's rule
  for static shapes;
- whatever its shapes, it would need a tensor of over {limits.MAX_BYTES >> 20} MiB, or over
  2<sup>{limits.MAX_STEPS.bit_length() - 1}</sup> multiplications.
"""
SHAPES = """## Ops with shape rules

The same rules serve `-tf-shape-inference` and the import of models. An op with no rule keeps its types, and
so does `tf.XlaCallModule`.
"""


def paragraph(title: str, names: Iterable[str], marked: Iterable[str] = ()) -> str:
    words = [f"`{name.removeprefix('tf.')}`{'†' * (name in marked)}" for name in sorted(names)]
    return textwrap.fill(f"**{title}:** {', '.join(words)}", 110) + "\n"


def render() -> str:
    tables = {title: kernels.kernels_of(family) for family, title in kernels.FAMILIES.items()}
    return "\n".join(
        [
            FOLDING,
            *(paragraph(title, table, table.approximate) for title, table in tables.items()),
            paragraph("Also from types alone, or with some operands unknown", OP_FOLDS),
            SHAPES,
            *(paragraph(title, rules.rules_of(family)) for family, title in rules.FAMILIES.items()),
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
