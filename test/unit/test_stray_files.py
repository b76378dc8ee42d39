"""No command loses a file, or leaves a file or a process behind."""

import os
import signal
import subprocess
import sys

import pytest

from tfopt.testing.lit.tools import MODULES, interpreter_command

MODULE = "module {\n}\n\n"
LINGERS = "(sleep 20; echo alive) & echo ready; wait"

signals = pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP], ids=["sigterm", "sighup"])


def command(name, *arguments):
    return [*interpreter_command(MODULES[name]), *arguments]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Work in an empty folder. Temporary files go to `temp` in it, and signals have their usual effect."""
    (tmp_path / "temp").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/{}", "link"])
def test_output_to_a_descriptor_appends(name, tmp_path):
    os.symlink("/dev/stdout", "link")
    (tmp_path / "log").write_text("earlier\n")
    with open("log", "a") as log:
        argv = command("tfopt", "-o", name.format(log.fileno()))
        subprocess.run(argv, input=b"", stdout=log, stderr=log, pass_fds=[log.fileno()], check=True)
        log.write("later\n")
    assert (tmp_path / "log").read_text() == f"earlier\n{MODULE}later\n"


@pytest.mark.parametrize("name", ["new/", "new/.", "old/"])
def test_the_name_of_a_folder_makes_no_file(name, tmp_path):
    (tmp_path / "old").write_text("kept")
    done = subprocess.run(command("tfopt", "-o", name), input="", text=True, capture_output=True)
    assert done.returncode == 1
    assert "names a folder" in done.stderr
    assert sorted(os.listdir()) == ["old", "temp"]
    assert (tmp_path / "old").read_text() == "kept"


@signals
def test_a_signal_while_writing_leaves_no_draft(number, tmp_path):
    (tmp_path / "out").write_text("kept")
    setup = f"import os, signal; os.replace = lambda *_: signal.raise_signal({number:d})"
    argv = [sys.executable, "-c", f"{setup}\nfrom tfopt.cli.opt import start; start()", "-o", "out"]
    assert subprocess.run(argv, input=b"").returncode == -number
    assert sorted(os.listdir()) == ["out", "temp"]
    assert (tmp_path / "out").read_text() == "kept"


@signals
def test_a_signal_while_copying_a_saved_model_leaves_no_copy(number, tmp_path):
    (tmp_path / "model").mkdir()
    graph = 'graph_def { node { name: "a" op: "NoOp" } }'
    (tmp_path / "model/saved_model.pbtxt").write_text(f"meta_graphs {{ {graph} }}")
    setup = f"import os, signal; os.rename = lambda *_: signal.raise_signal({number:d})"
    argv = [sys.executable, "-c", f"{setup}\nfrom tfopt.cli.opt import start; start()", "model", "-o", "copy"]
    assert subprocess.run(argv).returncode == -number
    assert sorted(os.listdir()) == ["model", "temp"]


def test_a_hangup_that_nohup_ignores_stays_ignored():
    setup = "import os, signal; signal.signal(signal.SIGHUP, signal.SIG_IGN); replace = os.replace\n"
    setup += "os.replace = lambda *paths: (signal.raise_signal(signal.SIGHUP), replace(*paths))"
    argv = [sys.executable, "-c", f"{setup}\nfrom tfopt.cli.opt import start; start()", "-o", "out"]
    assert subprocess.run(argv, input=b"").returncode == 0
    assert os.path.exists("out")


@signals
@pytest.mark.parametrize(
    "argv",
    [
        ["tfopt-lit", "-q", "a.mlir"],
        ["tfopt-update-checks", "a.mlir"],
        ["tfopt-reduce", "a.mlir", "--test", f"exec > pipe; {LINGERS}; : %s"],
    ],
    ids=["lit", "update-checks", "reduce"],
)
def test_a_signal_stops_the_children_and_removes_the_files(argv, number, tmp_path):
    (tmp_path / "a.mlir").write_text(f"// RUN: sh -c '{LINGERS}' > %S/pipe\n")
    os.mkfifo("pipe")
    with subprocess.Popen(command(*argv)) as run, open("pipe") as pipe:
        assert pipe.readline() == "ready\n"
        run.send_signal(number)
        assert pipe.read() == ""  # ends only when no process holds the pipe
    assert run.returncode != 0
    assert os.listdir("temp") == []


def test_lit_outlasts_a_command_that_ignores_the_signal(tmp_path):
    (tmp_path / "a.mlir").write_text(f"// RUN: sh -c 'trap \"\" TERM; {LINGERS}' > %S/pipe\n")
    os.mkfifo("pipe")
    with subprocess.Popen(command("tfopt-lit", "-q", "a.mlir")) as run, open("pipe") as pipe:
        assert pipe.readline() == "ready\n"
        run.terminate()
        assert pipe.read() == ""
    assert os.listdir("temp") == []
