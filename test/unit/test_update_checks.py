import shlex
import subprocess
import sys

import pytest

from tfopt.testing.lit.tools import interpreter_command

FUNCTIONS = """
// Prose stays.
// CHECK: a stale check
func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.IdentityN"(%x) : (tensor<f32>) -> tensor<f32> // CHECK-NEXT: a trailing one
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

func.func private @g() {
  "tf.A"() {a = dense<[[1], [2]]> : tensor<2x1xi8>, b = "{{%x}}"} : () -> ()
  return
}
"""


def tool(name, *argv):
    return subprocess.run([*interpreter_command(f"tfopt.cli.{name}"), *argv], capture_output=True, text=True)


@pytest.fixture
def update(tmp_path):
    """Update a test, see that it then passes and is stable, and return its text."""

    def run(text):
        path = tmp_path / "a test.mlir"
        path.write_bytes(text.encode())
        assert tool("update_checks", "--check", path).returncode == 1
        assert path.read_bytes() == text.encode()
        assert tool("update_checks", path).returncode == 0
        assert tool("lit", "--strict", path).returncode == 0
        assert tool("update_checks", "--check", path).returncode == 0
        return path.read_bytes().decode()

    return run


def test_a_block_for_each_function(update):
    assert update(f"// RUN: tfopt %s -tf-identity-n-bypass | FileCheck %s\n{FUNCTIONS}").splitlines()[
        2:10
    ] == [
        "// Prose stays.",
        "// CHECK-LABEL: func.func @f(",
        "// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {",
        '// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>',
        "// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}",
        "// CHECK-NEXT:  }{{$}}",
        "func.func @f(%x: tensor<f32>) -> tensor<f32> {",
        '  %0 = "tf.IdentityN"(%x) : (tensor<f32>) -> tensor<f32>',
    ]


@pytest.mark.parametrize("flag", ["-tf-identity-n-bypass", "-symbol-dce"])
def test_the_checks_fail_without_the_pass(update, tmp_path, flag):
    path = tmp_path / "weakened.mlir"
    path.write_text(update(f"// RUN: tfopt %s {flag} | FileCheck %s\n{FUNCTIONS}").replace(flag, ""))
    assert tool("lit", path).returncode == 1


def test_prefixes_share_what_they_can(update):
    text = update(
        "// RUN: tfopt %s | FileCheck %s --check-prefixes=PLAIN,CHECK\n"
        "// RUN: tfopt %s -tf-identity-n-bypass -o %t && FileCheck %s --check-prefixes=CHECK,PASS < %t\n"
        + FUNCTIONS
    )
    labels = [line.split()[1] + line.split()[-1] for line in text.splitlines() if "-LABEL" in line]
    assert labels == ["PLAIN-LABEL:@f(", "PASS-LABEL:@f(", "CHECK-LABEL:{"]


def test_chunks_expectations_and_line_ends(update):
    text = update(
        "// RUN: tfopt %s -split-input-file -verify-diagnostics | FileCheck %s\r\n"
        "func.func private @f()\r\n"
        "// -----\r\n"
        "// expected-error@+2 {{undeclared}}\r\n"
        "// CHECK: stale\r\n"
        '"tf.A"(%x) : (i1) -> ()\r\n'
        "// -----\r\n"
        "module attributes {tf.mark} {\r\n"
        "  func.func private @f(i1)\r\n"
        "}"
    )
    assert "\n" not in text.replace("\r\n", "")
    assert "expected-error@+1" in text
    assert text.endswith(
        "  // CHECK:       module attributes {tf.mark} {\r\n"
        "  // CHECK-LABEL: func.func private @f(i1)\r\n"
        "  func.func private @f(i1)\r\n}"
    )


@pytest.mark.parametrize(
    ("run_lines", "message"),
    [
        ("// RUN: tfopt %s -nonsense | FileCheck %s", "this RUN line fails, so the file is unchanged"),
        ("// RUN: tfopt %s | FileCheck %s --implicit-check-not=module", "fails with the new checks"),
        (
            "// RUN: tfopt %s | FileCheck %s\n// RUN: tfopt %s -tf-identity-n-bypass | FileCheck %s",
            "disagree on @f",
        ),
    ],
)
def test_a_failure_changes_nothing(tmp_path, run_lines, message):
    path = tmp_path / "test.mlir"
    path.write_text(run_lines + FUNCTIONS)
    done = tool("update_checks", path)
    assert (done.returncode, path.read_text()) == (1, run_lines + FUNCTIONS)
    assert message in done.stderr


def test_a_number_that_changes_between_runs_matches_any(update):
    program = "import random; print('state_%d of 2' % random.getrandbits(64))".replace("%", "%%")
    text = update(f'// RUN: {shlex.quote(sys.executable)} -c "{program}" | FileCheck %s\n')
    assert "state_{{[0-9]+}} of 2" in text
