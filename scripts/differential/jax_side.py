"""The half of `diff_jax.py` that needs JAX, and not tfopt.

write FOLDER COUNT    writes each program as NAME.mlir, with NAME.inputs.npz and XLA's NAME.outputs.npz
check FOLDER          has jaxlib parse each NAME.STEP.printed, and XLA run some
"""

import runpy
import sys
from pathlib import Path

import jax
import jax_programs
import numpy as np
from jax.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
from reference import SHARED

run_on = runpy.run_path(str(SHARED / "tools/run-stablehlo"))["run"]


def reprinted(text):
    with make_ir_context():
        return str(ir.Module.parse(text))


def write(folder, count):
    def save(name, text, inputs, outputs):
        (folder / f"{name}.mlir").write_text(reprinted(text))
        np.savez(folder / f"{name}.inputs.npz", *inputs)
        np.savez(folder / f"{name}.outputs.npz", *outputs)

    for name, (function, inputs) in [*jax_programs.PROGRAMS.items(), *jax_programs.drawn_cases(count)]:
        lowered = jax.jit(function, keep_unused=True).lower(*inputs)
        save(name, lowered.as_text(), inputs, jax.tree.leaves(lowered.compile()(*inputs)))
    for name, (text, inputs) in jax_programs.WRITTEN.items():
        save(name, text, inputs, run_on(text, inputs, "xla"))
    for name, text in jax_programs.only_printed().items():
        (folder / f"{name}.mlir").write_text(reprinted(text))
    save("any_batch", *jax_programs.exported_with_any_batch())


def check(folder):
    failures = 0
    for path in sorted(folder.glob("*.printed")):
        name, step, _ = path.name.split(".")
        try:
            text = path.read_text()
            assert step == "generic" or reprinted(text).strip() == text.strip(), "jaxlib prints it otherwise"
            if step == "canonical" and name in jax_programs.PROGRAMS:
                inputs, outputs = (
                    np.load(folder / f"{name}.{side}.npz").values() for side in ("inputs", "outputs")
                )
                for found, wanted in zip(run_on(text, list(inputs), "xla"), outputs, strict=True):
                    np.testing.assert_allclose(found, wanted, rtol=1e-4, atol=1e-5)
        except (AssertionError, ir.MLIRError) as error:
            failures += 1
            print(f"{name}, {step}: {str(error)[:600]}")
    return failures


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        sys.exit(min(check(Path(sys.argv[2])), 1))
