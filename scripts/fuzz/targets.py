"""For each parser, a function that draws an input and one that feeds it in, and may raise `tfopt.Error`."""

import re
import struct
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from mutations import mutate_bytes, mutate_graph, mutate_text, pick
from rewiring import rewired

import tfopt
from tfopt.cli import filecheck, opt, translate
from tfopt.ir.diagnostic import reporting_to
from tfopt.models.saved_model.checkpoint import Checkpoint
from tfopt.models.saved_model.table import masked_crc
from tfopt.passes.families import builtin_passes
from tfopt.pipeline.runner import PassCrash
from tfopt.pipeline.steps import parse_pipeline
from tfopt.protos.schema import new
from tfopt.protos.text import parse_text, to_text
from tfopt.protos.wire import varint
from tfopt.testing.lit import conditions
from tfopt.testing.lit.script import Script
from tfopt.testing.lit.substitutions import path_values

TESTS = Path(__file__).resolve().parents[2] / "test"
_LONGEST = 5000


@cache
def _files(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted((TESTS / "lit").rglob(pattern)) if path.is_file()]


def transform(text: bytes, passes: str) -> None:
    """Whatever comes out must be read again. A pass that crashes is a fault, not an error."""
    module = tfopt.parse(text, allow_unregistered_dialects=True)
    try:
        with reporting_to(lambda _: None):
            tfopt.run_pipeline(module, passes)
    except PassCrash as crash:
        raise AssertionError(f"{passes} crashes") from crash.__cause__
    try:
        if "insert-main" not in passes or module.has_attr("tf_saved_model.semantics"):
            tfopt.parse(tfopt.to_text(module), allow_unregistered_dialects=True)
    except tfopt.Error as error:
        raise AssertionError(f"the output of {passes} is not read: {error}") from None


@cache
def _programs() -> list[bytes]:
    """The chunks of our tests, and the functions of long ones. The first line names their test's passes."""
    programs = []
    for text in _files("*.mlir"):
        flags = re.findall(r"(?<= -)[a-z][\w-]+", text.decode(errors="replace").partition("\n")[0])
        header = f"// {','.join(flag for flag in flags if flag in builtin_passes())}\n".encode()
        for chunk in re.split(rb"// -----.*", text):
            chunk = re.sub(rb"(?m)^\s*//.*", b"", chunk)
            aliases = b"".join(re.findall(rb"(?m)^[!#]\w+ = .*\n", chunk))
            parts = [aliases + each for each in re.findall(rb"(?ms)^func\.func.*?^}\n", chunk)]
            programs += [header + each for each in ([chunk] if len(chunk) < _LONGEST else parts)]
    return programs


def draw_mlir(random: Random) -> bytes:
    header, _, text = random.choice(_programs()).partition(b"\n")
    if random.random() < 0.3:
        header = f"// {random.choice(list(builtin_passes()))}".encode()
    return header + b"\n" + mutate_text(random, text)


def draw_rewired(random: Random) -> bytes:
    while True:
        header, _, text = random.choice(_programs()).partition(b"\n")
        if header != b"// ":
            with suppress(tfopt.Error), reporting_to(lambda diagnostic: None):
                return header + b"\n" + rewired(random, tfopt.parse(text)).encode()


def feed_mlir(data: bytes, folder: Path) -> None:
    transform(data, data.partition(b"\n")[0][3:].decode())


def draw_pipeline(random: Random) -> bytes:
    rows = random.sample(list(builtin_passes().values()), 3)
    first, *rest = (f"{row.name}{{{' '.join(each.usage() for each in row.options)}}}" for row in rows)
    return mutate_text(random, f"builtin.module({first},func.func({','.join(rest)}))".encode())


def feed_pipeline(data: bytes, folder: Path) -> None:
    parse_pipeline(data.decode(errors="surrogateescape"))


@cache
def _lines(word: bytes) -> list[bytes]:
    return [
        line for text in _files("*") for line in text.splitlines(True) if word in line and len(line) < 400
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


_NUMBERS = struct.pack("<6f", *range(6))


def _block(entries: dict[bytes, bytes]) -> bytes:
    rows = (b"\0" + varint(len(key)) + varint(len(value)) + key + value for key, value in entries.items())
    return b"".join(rows) + struct.pack("<II", 0, 1)


def draw_checkpoint(random: Random) -> bytes:
    """An index whose checksums fit the damage, or it would never get past them."""
    entry = new("BundleEntryProto", "saved_model", dtype=random.choice([1, 1, 7]), size=len(_NUMBERS))
    entry.shape.dim.add(size=6)
    entry.crc32c = masked_crc(_NUMBERS)
    header = new("BundleHeaderProto", "saved_model", num_shards=1)
    rows = mutate_bytes(random, _block({b"": header.SerializeToString(), b"v": entry.SerializeToString()}))
    index = _block({b"w": varint(0) + varint(len(rows))})
    blocks = b"".join(each + b"\0" + struct.pack("<I", masked_crc(each + b"\0")) for each in (rows, index))
    footer = (b"\0\0" + varint(len(rows) + 5) + varint(len(index))).ljust(40, b"\0")
    table = blocks + footer + bytes.fromhex("57fb808b247547db")
    return mutate_bytes(random, table) if random.random() < 0.2 else table


def feed_checkpoint(data: bytes, folder: Path) -> None:
    (folder / "c.index").write_bytes(data)
    (folder / "c.data-00000-of-00001").write_bytes(_NUMBERS)
    checkpoint = Checkpoint(str(folder / "c"))
    checkpoint.read(b"v")
    checkpoint.read(b"v", b"6 1,2")


def draw_model(random: Random) -> bytes:
    graph = parse_text(random.choice(_files("*.pbtxt")).decode(), new("GraphDef"))
    match random.randrange(4):
        case 0:
            return mutate_text(random, to_text(graph).encode())
        case 1:
            return mutate_bytes(random, graph.SerializeToString(deterministic=True))
    mutate_graph(random, graph)
    return to_text(graph).encode()


def feed_model(data: bytes, folder: Path) -> None:
    model, text, back = (str(folder / name) for name in ("in.pb", "out.mlir", "out.pb"))
    Path(model).write_bytes(data)
    if opt.main([model, "-tf-remove-identities", "-o", text]) == 0:
        assert opt.main([text, "-o", back]) == 0, "the cleaned model is not read"
        opt.main([back, "-tf-standard-pipeline", "-o", model])
        Path(model).write_bytes(data)
    translate.main(["-graphdef-to-mlir", "-tf-enable-shape-inference-on-import", model, "-o", text])


TARGETS = {
    "mlir": (draw_mlir, feed_mlir),
    "rewired": (draw_rewired, feed_mlir),
    "pipeline": (draw_pipeline, feed_pipeline),
    "checks": (lambda random: _some_lines(random, b"CHECK"), feed_checks),
    "run-lines": (lambda random: _some_lines(random, b"RUN:"), feed_run_lines),
    "checkpoint": (draw_checkpoint, feed_checkpoint),
    "model": (draw_model, feed_model),
}
