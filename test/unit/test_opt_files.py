"""The tfopt process, on files as people really have them."""

import os
import random
import subprocess
import sys

import pytest

CLEAN = """// naïve comment
func.func @f(%x: tensor<i32>) -> tensor<i32> {
  %0 = "tf.IdentityN"(%x) {_note = "é"} : (tensor<i32>) -> tensor<i32>
  %1 = "tf.Neg"(%0) {_note = "é"} : (tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}
"""
EXPECTED = b"""module {
  func.func @f(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "tf.Neg"(%arg0) {_note = "\\C3\\A9"} : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}

"""
COMMAND = [sys.executable, "-m", "tfopt", "-tf-identity-n-bypass"]


def tfopt(*argv, data=b"", **options):
    done = subprocess.run([*COMMAND, *map(str, argv)], input=data, capture_output=True, **options)
    assert b"Traceback" not in done.stderr
    return done


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("  ", "\t").rstrip().encode(),
    ],
    ids=["clean", "crlf", "cr", "bom", "tabs, no final newline"],
)
def test_saved_variants_give_the_clean_result(data, tmp_path):
    path = tmp_path / "mödel (1).mlir"
    path.write_bytes(data)
    assert tfopt(path, env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0"}).stdout == EXPECTED


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"ML\xefR\x00\x01", b"MLIR bytecode"),
        (bytes(range(256)), b"binary data"),
        (CLEAN.encode("utf-16-le"), b"not UTF-8"),
        (CLEAN.encode("utf-16"), b"not UTF-8"),
        (CLEAN.encode("latin-1"), b"not UTF-8 text (byte 0xEF on line 1)"),
        (CLEAN.encode()[:-30], b"<stdin>:4:"),
        (CLEAN.replace("  %0", "\N{NO-BREAK SPACE}%0").encode(), b"NO-BREAK SPACE"),
    ],
)
def test_unreadable_input_names_the_cause(data, cause):
    done = tfopt(data=data)
    assert (done.returncode, done.stdout) == (1, b"")
    assert cause in done.stderr


@pytest.mark.parametrize("size", [5_000, 600_000], ids=["read", "mapped"])
@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")], ids=["clean", "bom, crlf"])
def test_large_constants_come_back_in_their_places(size, start, newline, tmp_path):
    type = f"tensor<{size}xi8>"
    first, second = (f'dense<"0x{random.Random(n).randbytes(size).hex().upper()}"> : {type}' for n in (1, 2))
    lines = [
        "module {",
        f'  %0 = "tf.A"() {{a = {first}, b = [{second}, "%s {{}}"]}} : () -> {type}',
        f'  %1 = "tf.A"() {{a = {second}}} : () -> {type}',
        f'  %2 = "tf.A"() {{a = {second}}} : () -> {type}',
        "}",
        "",
    ]
    path = tmp_path / "large.mlir"
    path.write_bytes((start + newline.join(lines)).encode())
    assert tfopt(path, "-o", path).returncode == 0
    assert path.read_text().splitlines() == lines


def test_empty_input_is_an_empty_module():
    assert tfopt().stdout == b"module {\n}\n\n"


def test_control_characters_do_not_reach_the_terminal():
    done = tfopt(data=b'"tf.A"(%x) {a = "\x1b[2J"} : (i1) -> ()')
    assert b"\x1b" not in done.stderr
    assert b"\\1B[2J" in done.stderr


def test_failure_leaves_the_output_as_it_was(tmp_path):
    output = tmp_path / "out.mlir"
    output.write_text("precious")
    assert tfopt("-o", output, "-split-input-file", data=f"{CLEAN}// -----\nbad".encode()).returncode == 1
    assert output.read_text() == "precious"
    assert os.listdir(tmp_path) == ["out.mlir"]


def test_output_may_be_the_input_and_keeps_its_mode_and_links(tmp_path):
    path, link = tmp_path / "model.mlir", tmp_path / "link.mlir"
    path.write_text(CLEAN, encoding="utf-8")
    path.chmod(0o640)
    link.symlink_to(path)
    assert tfopt(link, "-o", link).returncode == 0
    assert (path.read_bytes(), path.stat().st_mode & 0o777, link.is_symlink()) == (EXPECTED, 0o640, True)


def test_unwritable_output_is_an_error(tmp_path):
    done = tfopt("-o", tmp_path / "absent" / "out.mlir")
    assert done.returncode == 1
    assert b"cannot write" in done.stderr


def test_a_write_that_fails_midway_loses_nothing(tmp_path):
    resource = pytest.importorskip("resource")
    output = tmp_path / "out.mlir"
    output.write_text("precious")
    done = tfopt(
        *("-o", output),
        data=CLEAN.encode(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, output.read_text(), os.listdir(tmp_path)) == (1, "precious", ["out.mlir"])


def test_closed_pipe_is_quiet():
    read_end, write_end = os.pipe()
    os.close(read_end)
    done = subprocess.run(COMMAND, input=CLEAN.encode(), stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_small_run_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:]], input=CLEAN, capture_output=True, encoding="utf-8"
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "tfopt.syntax.parser" in loaded
    assert not loaded & {"lark", "rich", "numpy", "google.protobuf", "importlib.metadata"}
    assert not loaded & {"dataclasses", "inspect", "json", "pathlib", "subprocess", "traceback"}
    assert "tfopt.syntax.fast_path" not in loaded
