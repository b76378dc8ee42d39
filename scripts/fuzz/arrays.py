"""Targets for `.npz` files, and for the limit on the size of a tensor."""

import io
import re
import sys
import tracemalloc
import zipfile
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from mutations import mutate_bytes, mutate_text
from trials import SMALL_RUN, Fault, run_each

import tfopt
from tfopt.cli import opt, run
from tfopt.interpreter.data import Variable, handle_to
from tfopt.interpreter.policy import KernelPolicy
from tfopt.interpreter.running import run_op

sys.path.append(str(Path(__file__).parents[1] / "differential"))
from diff_kernels import NO_REFERENCE, RunCase
from kernel_cases import compared_ops

_ELEMENTS = ["f32", "bf16", "i32", "ui8", "i1", "complex<f32>", "!tf_type.string"]
_DTYPES = ["<f4", ">f8", "f2", "g", "i8", "u8", "?", "c16", "S3", "U2", "O", "V4", "M8[s]", "m8[s]", "i4,f4"]
_POLICY = KernelPolicy(most_bytes=1 << 17)
_MOST_PEAK = 128 * _POLICY.most_bytes
"""A kernel may hold many tensors at once, in wider types."""


def draw_archive(random: Random) -> bytes:
    """The first byte chooses the type of the input."""
    member, archive = io.BytesIO(), io.BytesIO()
    shape = random.choice([(2, 3), (2, 3), (2, 3), (), (0, 3), (1,) * 32])
    np.save(member, np.ones(shape, random.choice(_DTYPES), random.choice("CF")))
    data, roll = member.getvalue(), random.random()
    if roll < 0.3:
        header, _, rest = data[10:].partition(b"\n")
        header = mutate_text(random, header.rstrip()) + b"\n"
        data = data[:8] + len(header).to_bytes(2, "little") + header + rest
    elif roll < 0.4:
        data = mutate_bytes(random, data)
    method = random.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr(zipfile.ZipInfo(random.choice([*["x.npy"] * 9, "x", "x/", "y.npy"])), data, method)
    whole = mutate_bytes(random, archive.getvalue()) if roll > 0.7 else archive.getvalue()
    return bytes([random.randrange(len(_ELEMENTS))]) + whole


def feed_archive(data: bytes, folder: Path) -> None:
    program, inputs, type = folder / "in.mlir", folder / "in.npz", f"tensor<*x{_ELEMENTS[data[0]]}>"
    program.write_text(f'func.func @f(%x: {type} {{tfopt.name = "x"}}) -> {type} {{ return %x : {type} }}')
    inputs.write_bytes(data[1:])
    reading = [program, "-inputs", inputs, *SMALL_RUN]
    run_each(run.command, reading, [*reading, "-o", folder / "out.npz"])
    run_each(opt.command, [program, "-cse", "-check-inputs", inputs, *SMALL_RUN])


@cache
def _op_names() -> list[str]:
    return [name for name in compared_ops() if name not in NO_REFERENCE]


def draw_kernel(random: Random) -> bytes:
    return f"{random.choice(_op_names())} {random.getrandbits(32)}".encode()


def feed_kernel(data: bytes, folder: Path) -> None:
    """An op that fits its operands is made to ask for more: by longer axes, or by larger integers."""
    case, random = RunCase(data.split()[0].decode(), data.decode()), Random(data)
    text, arrays = case.text, [array for array, _, _ in case.operands]
    large = random.choice([2000, 2000, 1 << 24, (1 << 31) - 1])
    integers = [at for at, array in enumerate(arrays) if array.dtype.kind == "i" and array.itemsize >= 4]
    numbers = list(re.finditer(r"(?<== )\d+(?= : i64)|(?<=[\[ ])\d+(?=[\],])", text))
    match random.randrange(3):
        case 0 if integers:
            array = arrays[at := random.choice(integers)]
            chosen = np.random.default_rng(random.getrandbits(32)).random(array.shape) < 0.7
            arrays[at] = np.where(chosen, large, array).astype(array.dtype)
        case 1 if numbers:
            number = random.choice(numbers)
            text = f"{text[: number.start()]}{large}{text[number.end() :]}"
        case _:
            arrays = _stretched(random, arrays)
    [op] = tfopt.parse(text).walk(f"tf.{case.name}")
    held = [is_held for _, _, is_held in case.operands]
    operands = [handle_to(Variable("v", each)) if held[at] else each for at, each in enumerate(arrays)]
    tracemalloc.start()
    try:
        run_op(op, operands, _POLICY, {})
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        if peak > _MOST_PEAK:
            raise Fault(f"memory of {case.name}: {peak:,} bytes at the peak")


def _stretched(random: Random, arrays: list[np.ndarray]) -> list[np.ndarray]:
    """Either axes of equal length grow together, or one of each operand grows, as for an outer product."""
    sizes = sorted({size for array in arrays for size in array.shape if size})
    chosen = random.sample(sizes, min(2, len(sizes))) if random.random() < 0.5 else None
    stretched = []
    for array in arrays:
        axes = [axis for axis, size in enumerate(array.shape) if size in (chosen or [size]) and size]
        if axes and not chosen:
            axes = [random.choice(axes)]
            first = tuple(slice(None if axis in axes else 1) for axis in range(array.ndim))
            array = array[first]
        for axis in axes[:1]:
            array = array.take(np.arange(4000) % array.shape[axis], axis)
        stretched.append(array)
    return stretched
