"""The spellings of flags, and the help."""

import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tfopt.cli import filecheck, opt
from tfopt.cli.command import Command
from tfopt.passes.families import builtin_passes
from tfopt.testing.lit.tools import MODULES

TWO_CHUNKS = "func.func private @a()\n// -----\nfunc.func private @b()\n"


@pytest.fixture
def tfopt(tmp_path, monkeypatch, capfd):
    """Run in a folder that holds only `in.mlir`. Give the status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.mlir").write_text(TWO_CHUNKS)
    return lambda *argv: (opt.command.status_of(argv), *capfd.readouterr())


@pytest.mark.parametrize("flag", ["-split-input-file", "--split-input-file", "-split-input-file=// -----"])
def test_an_optional_value_is_never_the_next_word(tfopt, flag):
    status, out, _ = tfopt(flag, "in.mlir")
    assert (status, out.count("module {")) == (0, 2)


@pytest.mark.parametrize("flag", ["-canonicalize", "-verify-each", "-verify-diagnostics"])
def test_a_pass_or_a_switch_does_not_eat_the_file(tfopt, flag):
    status, out, _ = tfopt(flag, "in.mlir")
    assert status == 0
    assert "@b" in out


@pytest.mark.parametrize("words", [["-o=out"], ["-o", "out"], ["--o=out"], ["-o=other", "--o", "out"]])
def test_the_spellings_of_a_value(tfopt, words, tmp_path):
    assert tfopt("in.mlir", *words) == (0, "", "")
    assert sorted(os.listdir()) == ["in.mlir", "out"]
    assert "@a" in (tmp_path / "out").read_text()


@pytest.mark.parametrize(
    ("argv", "is_on"),
    [([], True), (["-verify-each=false"], False), (["--verify-each=0", "-verify-each"], True)],
)
def test_a_switch_takes_a_truth_value(argv, is_on):
    assert opt.command.read(argv).on("verify-each", default=True) is is_on


def test_values_and_paths_may_look_like_flags():
    arguments = filecheck.command.read(["-implicit-check-not", "-v", "--implicit-check-not=", "--", "-vv"])
    assert arguments.all("implicit-check-not") == ["-v", ""]
    assert arguments.paths == ["-vv"]
    assert not arguments.on("v")


def test_passes_keep_their_order():
    arguments = opt.command.read(["-cse", "in.mlir", "-p", "inline", "--canonicalize=a=1", "-diff", "-cse"])
    assert arguments.ordered == [
        ("cse", ""),
        ("pass-pipeline", "inline"),
        ("canonicalize", "a=1"),
        ("cse", ""),
    ]


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("-opt-typo", "unknown flag '-opt-typo'"),
        ("-cannonicalize", "unknown flag '-cannonicalize'; did you mean '-canonicalize'?"),
        ("-split-input-fil", "did you mean '-split-input-file'?"),
        ("-verify-each=maybe", "-verify-each: it takes true or false, not 'maybe'"),
        ("-completion=dos", "-completion: 'dos' is not one of"),
    ],
)
def test_a_wrong_flag_writes_no_file(tfopt, flag, message):
    status, out, err = tfopt("in.mlir", flag)
    assert (status, out) == (1, "")
    assert message in err
    assert os.listdir() == ["in.mlir"]


@pytest.mark.parametrize("name", MODULES)
def test_every_command_has_help_a_version_and_its_status_for_a_wrong_flag(name, capfd, monkeypatch):
    command = import_module(MODULES[name]).command
    assert type(command) is Command
    assert command.status_of(["--no-such-flag"]) == (2 if name == "tfopt-lit" else 1)
    assert command.status_of(["-version"]) == 0
    assert capfd.readouterr().out.startswith(f"{name} ")
    for width in (60, 80):
        monkeypatch.setenv("COLUMNS", str(width))
        assert command.status_of(["--help"]) == 0
        page = capfd.readouterr().out
        assert page.startswith(f"Usage: {name} ")
        assert re.findall(r"(?m)^(\w.*):$", page) == list(command.groups)
        assert all(flag.help in " ".join(page.split()) for flag in command.flags.values())
        assert all(len(line) <= width or len(line.split()) == 1 for line in page.splitlines())


def test_help_on_a_pass_shows_its_options_and_an_example(tfopt):
    status, page, _ = tfopt("-tf-identity-n-bypass", "--help")
    assert status == 0
    assert '"tf.IdentityN"' in page.partition("Example:")[2]
    assert "-mlir-timing" not in page
    for row in builtin_passes().values():
        page = " ".join(tfopt("--help", f"-{row.name}")[1].split())
        assert all(text in page for text in [row.help, *(option.usage() for option in row.options)])
        assert page.partition("Example:")[2]


def test_a_small_run_loads_nothing_that_it_does_not_use(tmp_path):
    (tmp_path / "in.mlir").write_text(TWO_CHUNKS)
    code = "import sys; from tfopt.cli import opt; opt.main(sys.argv[1:]); print(*sys.modules)"
    argv = [sys.executable, "-c", code, tmp_path / "in.mlir", "-tf-identity-n-bypass"]
    loaded = subprocess.run(argv, capture_output=True, text=True, check=True).stdout.split()
    assert {"rich", "numpy", "google.protobuf", "tfopt.cli.help_pages"}.isdisjoint(loaded)


def test_checking_f32_results_does_not_load_the_narrow_floats(tmp_path):
    model = Path(__file__).parents[2] / "examples/models/saved_model"
    code = "import sys; from tfopt.cli import opt; opt.main(sys.argv[1:]); print(*sys.modules)"
    argv = [sys.executable, "-c", code, model, "-tf-optimize-for-inference", "-o", tmp_path / "frozen.pb"]
    done = subprocess.run(argv, capture_output=True, text=True, check=True)
    assert "same results" in done.stderr
    assert "ml_dtypes" not in done.stdout.split()
