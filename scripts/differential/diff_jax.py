"""Compare tfopt with JAX and XLA on the programs of `jax_programs.py`.

Each must read and print back unchanged, also by way of MHLO, and our kernels must give XLA's results, also
after passes. jaxlib must parse what we print, and print it the same; and XLA must give its results again for
the whole programs after they are inlined and folded. STABLEHLO_PYTHON is a Python that has JAX.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import numpy as np

import tfopt
from tfopt.models.model import Model

STEPS = {
    "simplified": "inline,cse,symbol-dce",
    "mhlo": "stablehlo-legalize-to-hlo",
    "renamed": "stablehlo-legalize-to-hlo,hlo-legalize-to-stablehlo",
    "canonical": "stablehlo-legalize-to-hlo,inline,canonicalize,cse,symbol-dce,hlo-legalize-to-stablehlo",
}


def jax_side(*arguments):
    python = os.environ.get("STABLEHLO_PYTHON", sys.executable)
    return subprocess.call([python, Path(__file__).with_name("jax_side.py"), *map(str, arguments)])


def assert_gives_outputs(module, path):
    if not path.with_suffix(".inputs.npz").exists():
        return
    inputs, outputs = (np.load(path.with_suffix(f".{side}.npz")).values() for side in ("inputs", "outputs"))
    results = Model(module).run({f"arg{index}": each for index, each in enumerate(inputs)}, signature="main")
    for (name, found), wanted in zip(results.items(), outputs, strict=True):
        assert (found.dtype, found.shape) == (wanted.dtype, wanted.shape), f"the type of {name} differs"
        if wanted.dtype.kind in "biu":
            np.testing.assert_array_equal(found, wanted, err_msg=name)
        else:
            np.testing.assert_allclose(found, wanted, rtol=1e-4, atol=1e-5, err_msg=name)


def compare(path):
    text = path.read_text().strip()
    module = tfopt.parse(text)
    assert tfopt.to_text(module).strip() == text, "it prints back otherwise"
    path.with_suffix(".generic.printed").write_text(tfopt.to_text(module, generic=True))
    assert_gives_outputs(module, path)
    for step, pipeline in STEPS.items():
        module = tfopt.parse(text)
        tfopt.run_pipeline(module, pipeline)
        printed = tfopt.to_text(module)
        path.with_suffix(f".{step}.printed").write_text(printed)
        assert step != "renamed" or printed.strip() == text, "it comes back from MHLO otherwise"
        assert step != "simplified" or " call @" not in printed, "a call is left"
        assert_gives_outputs(tfopt.parse(printed), path)


@click.command(help=__doc__)
@click.option("--count", default=10, help="How many random cases of each kind.")
@click.option("--keep", type=Path, help="A folder for the files. Programs that are there are used again.")
def main(count, keep):
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        if not any(folder.glob("*.mlir")) and jax_side("write", folder, count):
            sys.exit("JAX could not write the programs")
        paths, failures = sorted(folder.glob("*.mlir")), 0
        for path in paths:
            try:
                compare(path)
            except (AssertionError, tfopt.Error) as error:
                failures += 1
                print(f"{path.stem}: {str(error)[:900]}")
        print(f"{len(paths) - failures} of {len(paths)} programs agree", flush=True)
        refused = jax_side("check", folder)
        print("jaxlib and XLA", "do not take" if refused else "take", "all that was printed")
        sys.exit(bool(failures or refused))


if __name__ == "__main__":
    main()
