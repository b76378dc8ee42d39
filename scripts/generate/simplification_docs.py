"""Write docs/simplification.md, and the list that ends docs/kernels.md, from the dialect's tables."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from tfopt.dialects.tf import TF
from tfopt.interpreter import limits
from tfopt.interpreter.kernels import is_inexact
from tfopt.opdefs.dialect import FOLD, KERNEL, SHAPE

PAGE = Path(__file__).resolve().parents[2] / "docs" / "simplification.md"
RUNNING_ONLY = [
    "checkpoints",
    "control_flow",
    "datasets",
    "inputs",
    "lists",
    "optimizers",
    "random",
    "tables",
    "tensor_arrays",
    "variables",
]
KERNELS_PAGE = PAGE.with_name("kernels.md")
MARK = "<!-- The rest is written by scripts/generate/simplification_docs.py. -->\n"
FOLDING = f"""# Simplification

<!-- Written by scripts/generate/simplification_docs.py. -->

`-tf-standard-pipeline` turns an imported model into what TensorFlow turns it into, but for the
[rewrites that would change a result](compatibility.md#what--tf-opt-quirks-turns-on). `-canonicalize` folds
constants, and `-tf-shape-inference` makes types more precise.

## What may change

- The last bits of a float, as in `x / c` to `x * (1 / c)`. A division stays if the reciprocal is out of
  range, or if the quotient is seen to be rounded or compared nearby.
- The sign of a zero, in `x + 0.0` to `x`. The sum stays if a division or the like could tell.
- An op without side effects whose value is no longer needed does not run, and so cannot fail. So it is with a
  `Reshape` that only a `Shape` uses. An `EnsureShape` is a check, and stays unless the types prove it.

Placeholders are never merged, folded or erased. An op that takes a reference to a v1 variable reads it, so
it is neither merged nor joined with a later op. A `tf.LegacyCall` is taken to have side effects.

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
- its result is not pinned down to the last digits, or is partly undefined. That keeps all batch norms, fused
  ops and cells, matrix factorizations, crops, color conversions, regular expressions, special functions of
  several operands, and quantization other than `FakeQuant`;
- the order of a sum or product could matter: it has over 16 terms that are 16-bit floats, or a part of it may
  overflow;
- as a file holds them, with a splat as one element, its results have more elements than its operands or over
  {limits.MAX_GROWTH} times their size, unless they fit in {limits.SMALL_RESULT_BITS // 8192} KiB;
- its result has over {limits.SMALL_RESULT_BITS // 8192} KiB and over {limits.MAX_GROWTH} times
  the size of its operands, or those have over {limits.MAX_OPERAND_BITS >> 23} MiB, which is TensorFlow's rule
  for static shapes;
- whatever its shapes, it would need a tensor of over {limits.MAX_BYTES >> 20} MiB, or over
  2<sup>{limits.MAX_STEPS.bit_length() - 1}</sup> multiplications.

A large splat is written to a model as one element, and so is a last run that makes up nearly all of a tensor.
"""
SHAPES = """## What shape inference relies on

An inferred shape holds in every run that keeps these promises:

- The types in the input are true. So are the shapes that a placeholder, a dataset or a list's `element_shape`
  declares, and, in `.mlir`, that of a resource variable. The `_output_shapes` and `_input_shapes` of a model
  are not used.
- A checkpoint holds the shapes that its variables declare. Any other assignment to a model's variable must
  have `validate_shape` or be proven to keep the shape, or else the declared shape is not used.
- In `.mlir`, a loop without `shape_invariant` keeps its shapes. Any loop of a model may change them.
- Only a public function is called from outside, so only private ones take the types of their callers.

## Ops with shape rules

The same rules serve `-tf-shape-inference` and the import of models. An op with no rule keeps its types, and
so does `tf.XlaCallModule`.
"""


def paragraph(title: str, names: Iterable[str], marked: Iterable[str] = ()) -> str:
    words = [f"`{name.removeprefix('tf.')}`{'†' * (name in marked)}" for name in sorted(names)]
    return textwrap.fill(f"**{title}:** {', '.join(words)}", 110) + "\n"


def by_family(names: Iterable[str], marked: Iterable[str] = ()) -> list[str]:
    families: dict[str, list[str]] = {family: [] for family in TF.table.sections()}
    for name in names:
        families[TF.family_of(name)].append(name)
    return [
        paragraph(family.replace("_", " ").capitalize(), ops, marked)
        for family, ops in families.items()
        if ops
    ]


def can_fold(name: str) -> bool:
    """Kernels of these families need a running program, or work on handles."""
    return TF.family_of(name) not in RUNNING_ONLY and name not in (
        "tf.TensorListElementShape",
        "tf.Print",
        "tf.PrintV2",
    )


def render() -> str:
    kernels = list(filter(can_fold, TF.all_functions(KERNEL)))
    return "\n".join(
        [
            FOLDING,
            *by_family(kernels, set(filter(is_inexact, kernels))),
            paragraph("Also from types alone, or with some operands unknown", TF.all_functions(FOLD)),
            SHAPES,
            *by_family(TF.all_functions(SHAPE)),
        ]
    )


def render_kernels() -> str:
    text, _, _ = KERNELS_PAGE.read_text(encoding="utf-8").partition(MARK)
    return "\n".join([text + MARK, *by_family(TF.all_functions(KERNEL))])


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
    KERNELS_PAGE.write_text(render_kernels(), encoding="utf-8")
