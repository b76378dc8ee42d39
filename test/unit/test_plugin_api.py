"""The public API for plugins, and how plugins are found. The toy dialect is in test_outside_dialect.py."""

import ast
import os
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import tfopt
from tfopt.ir import F32, Builder
from tfopt.opdefs.dialect import all_dialects
from tfopt.opdefs.row_checks import check_table

ROOT = Path(__file__).parents[2]
TOY = ROOT / "examples/toy"


def python(*arguments, text="", path=()):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, *path]))}
    return subprocess.run(
        [sys.executable, *arguments], input=text, capture_output=True, text=True, env=environment
    )


@pytest.fixture
def installed(tmp_path):
    """The path on which the toy package's entry points are found, as after `pip install`."""
    groups = tomllib.loads((TOY / "pyproject.toml").read_text())["project"]["entry-points"]
    (tmp_path / "toy-1.dist-info").mkdir()
    (tmp_path / "toy-1.dist-info/entry_points.txt").write_text(
        "".join(f"[{group}]\ntoy = {entries['toy']}\n" for group, entries in groups.items())
    )
    return [tmp_path, TOY]


def test_an_installed_plugin_needs_no_flag(installed):
    done = python("-m", "tfopt", TOY / "test/raise_tiles.mlir", "-toy-raise-tiles", path=installed)
    assert done.stdout.count("toy.repeat") == 1
    assert python("-m", "tfopt", text=done.stdout, path=installed).stdout == done.stdout


def test_a_run_that_needs_no_plugin_looks_for_none(installed):
    script = """
import sys
from tfopt.cli import opt
opt.main(sys.argv[1:])
print({"toy", "importlib.metadata"} & sys.modules.keys())"""
    done = python("-c", script, ROOT / "examples/identities.mlir", "-canonicalize", path=installed)
    assert done.stdout.endswith("set()\n")


def test_the_toy_imports_only_public_names():
    for file in TOY.rglob("toy/**/*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("tfopt"):
                assert node.module in ("tfopt", "tfopt.ir")


def test_every_public_name_exists_and_is_in_the_manual():
    sections = runpy.run_path(str(ROOT / "scripts/generate/plugin_api_docs.py"))["SECTIONS"]
    listed = {"EDITED", *(name for names in sections.values() for name in names)}
    listed.update(re.findall(r"(?m)^\| `(\w+)", (ROOT / "docs/library.md").read_text()))
    assert [name for name in tfopt.__all__ if name not in listed or not hasattr(tfopt, name)] == []


def test_a_round_trip_shows_a_printer_that_loses_something(tmp_path):
    (tmp_path / "lossy.py").write_text("""
from tfopt import Dialect
D = Dialect("d", rows="d.op () -> ()", grammar='%extend _custom_op: d_op\\nd_op: "d.op"')
D.printer("op")(lambda printer, op: None)
@D.action
def d_op(parser):
    return parser.create("d.op")
""")
    flags = f"-load-dialect-plugin={tmp_path}/lossy.py", "-verify-roundtrip"
    done = python("-m", "tfopt", *flags, text='"d.op"() {lost} : () -> ()')
    assert "error: the custom form of the module is parsed back as other IR" in done.stderr


@pytest.mark.parametrize("hook", ["verifier", "rewrite"])
def test_a_bug_in_a_dialect_is_laid_at_its_door(tmp_path, hook):
    (tmp_path / "buggy.py").write_text(f"""
from tfopt import Dialect
@Dialect("d", rows="d.op () -> ()").{hook}("op")
def careless(*_):
    return 1 / 0
""")
    flags = f"-load-dialect-plugin={tmp_path}/buggy.py", "-canonicalize"
    done = python("-m", "tfopt", *flags, text='"d.op"() : () -> ()')
    assert done.returncode == 1 and done.stderr.count("File ") == 1
    assert "error: the plugin's function 'careless' raised an exception" in done.stderr


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("d.a (xs...: any) -> () {f: symbol} call(xs,f)", "has the arguments of 'call' swapped; write call("),
        ("d.a (xs...: any) -> () {c: symbol, b: symbol} loop(c,b,xs)", "arguments of 'loop' swapped"),
        ("d.a (xs...: any) -> () call(f,xs)", "calls 'f', which is none of its attributes"),
        ("d.a () -> () [body] branch(xs)", "hands on 'xs', which is none of its operands"),
        ("d.a () -> () wrapper()", "does not fit its 'wrapper'"),
        ("d.a (x: any)", "does not read as NAME (OPERANDS)"),
        ("d.a (x: any) -> (y: any", "does not read as"),
        ("d.a (x) -> ()", "has 'x', but an operand is written"),
        ("d.a (x: any,y: any) -> ()", "but an operand is written"),
        ("d.a (x: flaot) -> ()", "unknown type constraint 'flaot'; did you mean 'float'?"),
        ("d.a (x: Any|f32) -> ()", "joins 'Any' to other constraints"),
        ("d.a () -> () {n: integer}", "unknown attribute kind 'integer'"),
        ("d.a () -> () {n: int = many}", "has a default for 'n' that is no 64-bit"),
        ("d.a () -> () [body] {n: int}", "a fact has no spaces in it"),
        ("d.a () -> () Puer", "unknown trait 'Puer'; did you mean 'Pure'?"),
        ("d.a () -> () HasParent", "has HasParent without an op's name"),
        ("d.a (x: any) -> () T=type(y)", "unknown operand or result 'y'"),
        ("d.a (x: any reads(Stack)) -> ()", "unknown effect 'reads'"),
        ("a () -> ()", "must start 'd.NAME '"),
        ("d.fine () -> ()", "is the second of that name"),
    ],
)
def test_a_malformed_row_is_refused_with_its_line(row, message):
    with pytest.raises(tfopt.Error, match=f"^line 2 of the rows of 'd': the row of .*{re.escape(message)}"):
        tfopt.Dialect("d", rows=f"d.fine () -> ()\n{row}")
    assert tfopt.find_dialect("d") is None


def test_our_own_rows_are_well_formed():
    for dialect in all_dialects():
        check_table(dialect.name, dialect.table, dialect.type_constraints)


def test_a_dialect_of_ours_is_not_replaced():
    with pytest.raises(tfopt.Error, match="defines the dialect 'arith', but that name is taken"):
        tfopt.Dialect("arith")


def test_attributes_may_be_plain_values():
    module = tfopt.parse("module {}")
    module.set_attr("a.b", [True, 1, 0.5, "s", b"\xff", F32, (np.int32(2),), {"k": []}])
    Builder(module.body).op("tf.Custom", attributes={"n": 3})
    text = tfopt.to_text(module)
    assert '{a.b = [true, 1, 5.000000e-01 : f32, "s", "\\FF", f32, [2], {k = []}]}' in text
    assert "{n = 3 : i64}" in text
    for value, error in (None, TypeError), (np.zeros(2), TypeError), (2**63, OverflowError):
        with pytest.raises(error):
            module.set_attr("a.c", value)


def test_constants_are_matched():
    module = tfopt.parse("""func.func @f(%x: i32) {
      %0 = arith.constant 0 : i32
      %1 = "tf.Const"() {value = dense<1.5> : tensor<9xf32>} : () -> tensor<9xf32>
      %2 = arith.constant dense<[1, 2]> : tensor<2xi8>
      %3 = "tf.Custom"() {value = 1} : () -> i32
      "tf.Use"(%0, %1, %2, %3, %x) : (i32, tensor<9xf32>, tensor<2xi8>, i32, i32) -> ()
      return
    }""")

    def seen(value):
        match value:
            case tfopt.Splat(number):
                return number
            case tfopt.Constant(attribute):
                return attribute.values()
        return None

    assert list(map(seen, module.walk("tf.Use")[0].operands)) == [0, 1.5, [1, 2], None, None]
