"""For each kind of input, a function that draws one and one that feeds it in, and may raise `tfopt.Error`."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import arrays
import flags
import models
from corpus import COMPOSITIONS, lines_by_op, lit_files, programs
from mutations import mutate_number, mutate_text, mutate_type, pick
from rewiring import rewired
from trials import SMALL_RUN, check_output, run_command, run_each, run_passes

import tfopt
from tfopt.cli import filecheck, opt, run
from tfopt.ir.diagnostic import reporting_to
from tfopt.passes.families import builtin_passes
from tfopt.pipeline.steps import parse_pipeline
from tfopt.testing.lit import conditions
from tfopt.testing.lit.script import Script
from tfopt.testing.lit.substitutions import path_values


def draw_mlir(random: Random) -> bytes:
    header, _, text = random.choice(programs()).partition(b"\n")
    if random.random() < 0.3:
        header = f"// {random.choice(list(builtin_passes()))}".encode()
    return header + b"\n" + mutate_text(random, text)


def draw_retyped(random: Random) -> bytes:
    return mutate_type(random, random.choice(programs()))


def draw_rewired(random: Random) -> bytes:
    while True:
        header, _, text = random.choice(programs()).partition(b"\n")
        if header != b"// ":
            with suppress(tfopt.Error), reporting_to(lambda diagnostic: None):
                return header + b"\n" + rewired(random, tfopt.parse(text)).encode()


def feed_mlir(data: bytes, folder: Path) -> None:
    passes = data.partition(b"\n")[0][3:].decode()
    module = tfopt.parse(data, allow_unregistered_dialects=True)
    run_passes(module, passes)
    check_output(tfopt.to_text(module), passes)


def draw_dialect(random: Random) -> bytes:
    """Each kind of op is as likely as any other, and its own line is the one that is edited."""
    lines, at = random.choice(random.choice(lines_by_op()))
    if random.random() < 0.4:
        return mutate_type(random, b"".join(lines))
    if random.random() < 0.5:
        edited = mutate_number(random, lines[at])
    else:
        edited = mutate_text(random, lines[at], b"".join(lines))
    return b"".join([*lines[:at], edited, *lines[at + 1 :]])


def feed_dialect(data: bytes, folder: Path) -> None:
    module = tfopt.parse(data, allow_unregistered_dialects=True)
    check_output(tfopt.to_text(module), "printing")
    run_passes(module, "canonicalize,tf-shape-inference")
    check_output(tfopt.to_text(module), "canonicalize")


def draw_run(random: Random) -> bytes:
    if random.random() < 0.5:
        return draw_dialect(random)
    return random.choice([mutate_number, mutate_type])(random, random.choice(programs()))


def feed_run(data: bytes, folder: Path) -> None:
    (folder / "in.mlir").write_bytes(data)
    names = re.findall(r"func\.func @(\w+)", data.decode(errors="replace"))[:4] or ["main"]
    run_each(run.command, *([folder / "in.mlir", f"-function={name}", *SMALL_RUN] for name in names))


def draw_library(random: Random) -> bytes:
    return mutate_text(random, (COMPOSITIONS / "my_ops.mlir").read_bytes())


def feed_library(data: bytes, folder: Path) -> None:
    (folder / "library.mlir").write_bytes(data)
    model, output = COMPOSITIONS / "model.pbtxt", folder / "out.pb"
    run_command(opt.command, model, f"-tfr-library={folder / 'library.mlir'}", "-tfr-expand", "-o", output)
    assert tfopt.Model.load(output).to_bytes()
    run_command(run.command, output, *SMALL_RUN)


def draw_pipeline(random: Random) -> bytes:
    rows = random.sample(list(builtin_passes().values()), 3)
    first, *rest = (f"{row.name}{{{' '.join(each.usage() for each in row.options)}}}" for row in rows)
    return mutate_text(random, f"builtin.module({first},func.func({','.join(rest)}))".encode())


def feed_pipeline(data: bytes, folder: Path) -> None:
    parse_pipeline(data.decode(errors="surrogateescape"))


@cache
def _lines(word: bytes) -> list[bytes]:
    return [
        line for text in lit_files("*") for line in text.splitlines(True) if word in line and len(line) < 400
    ]


def _some_lines(random: Random, word: bytes) -> bytes:
    start = random.randrange(len(_lines(word)))
    return pick(random, [b"".join(_lines(word)[start : start + random.randrange(1, 5)])])


def feed_checks(data: bytes, folder: Path) -> None:
    (folder / "checks").write_bytes(data)
    (folder / "input").write_bytes(re.sub(rb".*CHECK[-\w]*:", b"", data) + b"1 %0 end\n")
    filecheck.command.run([str(folder / "checks"), f"--input-file={folder / 'input'}"])


def feed_run_lines(data: bytes, folder: Path) -> None:
    """The lines are parsed, and never run."""
    script, features = Script("test", data.decode(errors="surrogateescape")), conditions.host_features()
    script.why_unsupported(features)
    script.run_lines(path_values("test", str(folder)), lambda each: conditions.holds(each, features))


TARGETS = {
    "mlir": (draw_mlir, feed_mlir),
    "rewired": (draw_rewired, feed_mlir),
    "retyped": (draw_retyped, feed_mlir),
    "pipeline": (draw_pipeline, feed_pipeline),
    "checks": (lambda random: _some_lines(random, b"CHECK"), feed_checks),
    "run-lines": (lambda random: _some_lines(random, b"RUN:"), feed_run_lines),
    "dialects": (draw_dialect, feed_dialect),
    "run": (draw_run, feed_run),
    "library": (draw_library, feed_library),
    "flags": (flags.draw, flags.feed),
    "npz": (arrays.draw_archive, arrays.feed_archive),
    "sizes": (arrays.draw_kernel, arrays.feed_kernel),
    "checkpoint": (models.draw_checkpoint, models.feed_checkpoint),
    "model": (models.draw_graph, models.feed_graph),
    "meta": (models.draw_meta, models.feed_meta),
    "weights": (models.draw_weights, models.feed_weights),
}
