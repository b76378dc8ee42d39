"""A target for command lines: any flag and any option of a pass, with fitting and with odd values."""

import contextlib
import json
from pathlib import Path
from random import Random

from corpus import COMPOSITIONS
from models import write_trained
from mutations import mutate_text
from trials import run_command

from tfopt.cli import opt, run
from tfopt.passes.families import builtin_passes

_COMMANDS = {"tfopt": opt.command, "tfopt-run": run.command}
_SKIPPED = ("load-pass-plugin", "mlir-very-unsafe-disable-verifier-on-parsing")
"""The first runs what it is given, and the second promises nothing."""
_PASSES = ["-tf-optimize-for-inference", "-tf-to-stablehlo", "-tf-freeze", "-check-results"]
_ODD = ["", "0", "-1", "1e999", "nan", "9" * 30, "true", ",", "=", "\N{SUPERSCRIPT TWO}", "\udcff", "a" * 300]
_FILES = ["c", "c.meta", "c.index", "in.mlir", "missing/file", "."]
_FITTING = {
    "tf-input-arrays": ["x", "x,training", "product:0", "switch:1", "v", "w"],
    "tf-output-arrays": ["y", "y:1,sum", "v", "w", "save/restore_all"],
    "tf-control-output-arrays": ["save/restore_all", "read"],
    "tf-input-shapes": ["2,6", "?,6:", "*", "0,6", "100000,100000,6"],
    "tf-input-data-types": ["DT_FLOAT", "DT_INT32,DT_BOOL", "DT_STRING"],
    "tf-input-values": ["training=true", "x=1.5", "x=[[1,2],[3]]", "x=[1,2,3,4,5,6]", "training=2,x=1e99"],
    "tf-rename": ["x=input,y=output", "y=x", "y=sum", "x=a:1"],
}
_TEXT = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%x) {device = "/CPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
"""


def _value(random: Random, fitting: list[str]) -> str:
    value = random.choice(fitting if random.random() < 0.7 else _ODD)
    if random.random() < 0.3 and fitting is not _FILES:
        value = mutate_text(random, value.encode(errors="surrogateescape")).decode(errors="surrogateescape")
    return value.replace("\0", "").lstrip("/")


def draw(random: Random) -> bytes:
    name = random.choice(["tfopt", "tfopt", "tfopt", "tfopt-run"])
    words = [name, random.choice(["c.meta", "c.meta", "in.mlir", "model.pbtxt"])]
    flags = [flag for flag in _COMMANDS[name].flags.values() if flag.spelling not in _SKIPPED]
    if name == "tfopt" and random.random() < 0.3:
        row = random.choice([row for row in builtin_passes().values() if row.options])
        option = random.choice(row.options).usage().partition("=")[0]
        return json.dumps([*words, f"-{row.name}={option}={_value(random, ['1', 'x', 'a,b'])}"]).encode()
    if name == "tfopt":
        words.append(random.choice(_PASSES))
    for _ in range(random.randint(1, 3)):
        flag = random.choice(random.choice([flags, [flag for flag in flags if flag.spelling in _FITTING]]))
        is_switch = flag.implied is not None and random.random() < 0.9
        value = _value(random, _FITTING.get(flag.spelling, _FILES))
        words.append(f"-{flag.spelling}" if is_switch else f"-{flag.spelling}={value}")
    return json.dumps(words).encode()


def feed(data: bytes, folder: Path) -> None:
    name, *words = json.loads(data)
    write_trained(folder)
    (folder / "in.mlir").write_text(_TEXT)
    (folder / "model.pbtxt").write_bytes((COMPOSITIONS / "model.pbtxt").read_bytes())
    with contextlib.chdir(folder):
        run_command(_COMMANDS[name], *words)
