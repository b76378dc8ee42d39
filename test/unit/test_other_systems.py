"""The commands without what Windows lacks: fork, process groups, most signals, POSIX's modules."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import tfopt
from tfopt.testing.lit.tools import MODULES, interpreter_command

POSIX_MODULES = ["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"]
TAKE_AWAY = f"""
import os, select, signal, socket, subprocess, sys, types

subprocess.signal = types.SimpleNamespace(**vars(signal))  # here, Popen itself needs them
for module, names in [
    (os, "fork killpg setpgid setsid getuid sysconf sched_getaffinity mkfifo WNOHANG set_blocking"),
    (signal, "SIGHUP SIGKILL SIGPIPE SIGALRM SIGCHLD alarm setitimer pthread_sigmask"),
    (select, "select poll"),
    (socket, "send_fds recv_fds AF_UNIX"),
]:
    for name in names.split():
        vars(module).pop(name, None)
sys.modules.update(dict.fromkeys({POSIX_MODULES}))

class Popen(subprocess.Popen):
    def __init__(self, *arguments, process_group=None, preexec_fn=None, **others):
        assert process_group is None and preexec_fn is None
        super().__init__(*arguments, **others)

subprocess.Popen = Popen
"""
FUNCTION = "func.func @f() {\n  return\n}\n"


@pytest.fixture
def run(tmp_path):
    for name in ("site", "temp"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(TAKE_AWAY)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "TMPDIR": str(tmp_path / "temp")}

    def run(tool, *arguments, **variables):
        command = [*interpreter_command(MODULES[tool]), *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment | variables, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done

    return run


def verdicts(done):
    return {name: word for word, name in re.findall(r"(?m)^([A-Z]+): (\w+)\.", done.stdout)}


def test_lit_needs_no_posix_and_no_programs(run, tmp_path):
    tests = {
        "tools.mlir": f"// RUN: tfopt %s | FileCheck %s\n// CHECK: func @f\n{FUNCTION}",
        "files.test": "RUN: echo a > %t\nRUN: echo b >> %t\nRUN: cat %t | count 2",
        "missing.test": "RUN: not no-such-command",
        "limit.test": "RUN: ulimit -n 64",
    }
    for name, text in tests.items():
        (tmp_path / name).write_text(text)
    done = run("tfopt-lit", "-v", "-j2", *tests, PATH="")
    assert verdicts(done) == {"tools": "PASS", "files": "PASS", "missing": "FAIL", "limit": "FAIL"}
    assert "'no-such-command': command not found" in done.stdout
    assert "'ulimit' is not supported on this system" in done.stdout
    assert os.listdir(tmp_path / "temp") == []


def test_a_timeout_stops_the_command(run, tmp_path):
    (tmp_path / "slow.test").write_text("RUN: sleep 600 | sleep 600")
    assert verdicts(run("tfopt-lit", "--timeout=0.2", "slow.test")) == {"slow": "TIMEOUT"}


def test_the_reducer_and_the_check_writer_work(run, tmp_path):
    (tmp_path / "a.mlir").write_text(f"// RUN: tfopt %s | FileCheck %s\n{FUNCTION}")
    assert run("tfopt-update-checks", "a.mlir").returncode == 0
    assert "CHECK-LABEL" in (tmp_path / "a.mlir").read_text()
    assert "@f" in run("tfopt-reduce", "a.mlir", "--test", "grep -q '^ *func' %s").stdout


def test_a_traceback_in_a_new_interpreter_is_a_crash(tmp_path):
    (tmp_path / "faulty.py").write_text("def start():\n    1 / 0\n")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert subprocess.run(interpreter_command("faulty"), env=environment, capture_output=True).returncode < 0


def test_no_module_needs_posix_to_be_imported():
    pattern = re.compile(rf"(?m)^(?:import|from) (?:{'|'.join(POSIX_MODULES)})\b")
    sources = Path(tfopt.__file__).parent.rglob("*.py")
    assert [path for path in sources if pattern.search(path.read_text(encoding="utf-8"))] == []
