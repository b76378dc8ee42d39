"""The dialect in examples/toy has syntax, a verifier, a shape rule, a kernel and a rewrite. tfopt knows none.

Each run is a process of its own, so that the dialect is not registered while other tests run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples/toy"

PROGRAM = """
module attributes {tf.versions = {producer = 1 : i32}} {
  func.func @f(%x: tensor<2xi32>) -> (tensor<*xi32>, tensor<*xi32>) {
    %0 = toy.repeat %x times 2 : tensor<2xi32> to tensor<*xi32>
    %1 = toy.repeat %0 times 0x3 : tensor<*xi32> to tensor<*xi32>
    %c = arith.constant dense<[4, 5]> : tensor<2xi32>
    %2 = "toy.repeat"(%c) {times = 2} : (tensor<2xi32>) -> tensor<*xi32>
    return %1, %2 : tensor<*xi32>, tensor<*xi32>
  }
}"""
SIMPLIFIED = """module attributes {tf.versions = {producer = 1 : i32}} {
  func.func @f(%arg0: tensor<2xi32>) -> (tensor<12xi32>, tensor<4xi32>) {
    %cst = arith.constant dense<[4, 5, 4, 5]> : tensor<4xi32>
    %0 = toy.repeat %arg0 times 6 : tensor<2xi32> to tensor<12xi32>
    return %0, %cst : tensor<12xi32>, tensor<4xi32>
  }
}"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python on a text, and gives all that it prints. The dialect's tables are made once."""
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path_factory.mktemp("home")))

    def run(text, *arguments, folder=EXAMPLES):
        done = subprocess.run(
            [sys.executable, *arguments],
            input=text,
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | home,
        )
        assert "Traceback" not in done.stderr
        assert bool(done.returncode) == bool(done.stderr)
        return (done.stdout + done.stderr).strip()

    return run


@pytest.fixture
def opt(python):
    return lambda text, *flags: python(text, "-m", "tfopt", "-load-pass-plugin=toy", *flags)


def test_nothing_in_the_package_knows_of_it(python):
    files = [*ROOT.glob("grammar/*"), *ROOT.glob("tfopt/**/*")]
    sources = [path for path in files if path.suffix in (".py", ".lark", ".table")]
    assert [path for path in sources if re.search(rb"(?i)\btoy\b", path.read_bytes())] == []
    assert "custom op 'toy.repeat' is unknown" in python(PROGRAM, "-m", "tfopt")


def test_its_syntax_is_read_and_printed(opt):
    printed = opt(PROGRAM)
    assert "%1 = toy.repeat %0 times 3 : tensor<*xi32> to tensor<*xi32>" in printed
    assert "%2 = toy.repeat %cst times 2 : tensor<2xi32> to tensor<*xi32>" in printed
    generic = opt(printed, "-mlir-print-op-generic")
    assert '"toy.repeat"(%0) <{times = 3 : i64}>' in generic
    assert opt(generic) == printed


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("times 2", "2", "<stdin>:4:24: error: .*expected 'times'"),
        ("times 2", "times -2", "<stdin>:4:10: error: 'toy.repeat' op requires 'times' to be at least 0"),
        (" {times = 2}", "", "<stdin>:7:10: error: 'toy.repeat' op requires attribute 'times'"),
    ],
    ids=["grammar", "verifier", "row"],
)
def test_a_wrong_op_gets_a_located_error(opt, right, wrong, message):
    assert re.match(message, opt(PROGRAM.replace(right, wrong)))


def test_passes_use_its_shape_rule_its_kernel_and_its_rewrite(opt):
    assert opt(PROGRAM, "-tf-shape-inference", "-canonicalize") == SIMPLIFIED


def test_its_rewrite_has_a_name_in_the_options_of_the_pass(opt):
    assert "times 6" not in opt(PROGRAM, "-canonicalize=disable-patterns=repeat_of_repeat")


def test_shapes_pass_through_its_interface_and_an_op_without_a_rule_keeps_its_type(opt):
    printed = opt(
        """
        module attributes {tf.versions = {producer = 1 : i32}} {
          func.func @f(%x: tensor<3xf32>) -> tensor<*xf32> {
            %0 = toy.repeat %x times 2 : tensor<3xf32> to tensor<*xf32>
            %1 = "toy.scope"() ({
              %2 = toy.repeat %0 times 2 : tensor<*xf32> to tensor<*xf32>
              "toy.yield"(%2) : (tensor<*xf32>) -> ()
            }) : () -> tensor<*xf32>
            "other.use"(%0) : (tensor<*xf32>) -> ()
            return %1 : tensor<*xf32>
          }
        }""",
        "-allow-unregistered-dialect",
        "-tf-shape-inference",
    )
    assert "@f(%arg0: tensor<3xf32>) -> tensor<12xf32>" in printed
    (cast,) = re.findall(r'(%\d+) = "tf.Cast"\(%0\).* -> tensor<\*xf32>', printed)
    assert f'"other.use"({cast})' in printed


def test_one_op_is_inferred_or_refused_without_an_edit(python):
    script = """
import sys, tfopt, toy
from tfopt.inference.rules import infer_result_types
module = tfopt.parse(sys.stdin.read())
op = module.walk("toy.repeat")[0]
try:
    print(*infer_result_types(op), op.result.type, infer_result_types(module.walk("func.return")[0]))
except tfopt.Error as error:
    print(type(error).__name__, error)
"""
    assert python(PROGRAM, "-c", script) == "tensor<4xi32> tensor<*xi32> None"
    matrix = PROGRAM.replace("[4, 5]", "4").replace("<2xi32>", "<2x2xi32>")
    assert re.match("Refusal .*rank", python(matrix, "-c", script))


def test_its_folder_alone_makes_it_one_of_ours(python, tmp_path):
    for folder in ("tfopt", "grammar"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(EXAMPLES / "toy", tmp_path / "tfopt/dialects/toy")
    printed = python(PROGRAM, "-m", "tfopt", "-tf-shape-inference", "-canonicalize", folder=tmp_path)
    assert printed == SIMPLIFIED
