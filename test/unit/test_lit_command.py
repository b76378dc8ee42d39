"""`tfopt-lit` as its users meet it: a process, run in a folder of tests."""

import contextlib
import os
import pty
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

START = "from tfopt.cli.lit import start; start()"


@pytest.fixture
def suite(tmp_path, monkeypatch):
    """Write test files into the current folder. Temporary files go to `../temp`."""
    for name in ("suite", "temp"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "suite")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))

    def write(files):
        for name, text in files.items():
            path = tmp_path / "suite" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    return write


def lit(*arguments, setup="pass"):
    command = [sys.executable, "-c", f"{setup}\n{START}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def verdicts(run):
    return {name: word for word, name in re.findall(r"(?m)^([A-Z]+): (.*) \(\d+ of \d+\)$", run.stdout)}


def test_verdicts(suite):
    cases = [
        ("PASS", "RUN: true"),
        ("FAIL", "RUN: false\nRUN: true"),
        ("FAIL", "RUN: false | true"),
        ("FAIL", "RUN: not true"),
        ("FAIL", "RUN: not no-such-command"),
        ("FAIL", "RUN: not cat < missing"),
        ("FAIL", "RUN: not sh -c 'kill -9 $$'"),
        ("PASS", "RUN: not --crash sh -c 'kill -9 $$'"),
        ("FAIL", "RUN: not --crash false"),
        ("FAIL", "RUN: cd missing"),
        ("PASS", "RUN: cat"),
        ("XFAIL", "XFAIL: *\nRUN: false"),
        ("XPASS", "XFAIL: other, given\nRUN: true"),
        ("FAIL", "XFAIL: other\nRUN: false"),
        ("UNRESOLVED", "XFAIL: *\nRUN: a 'b"),
        ("UNRESOLVED", "REQUIRES: a b\nRUN: true"),
        ("UNRESOLVED", "no commands"),
        ("UNSUPPORTED", "REQUIRES: given, other\nRUN: false"),
        ("UNSUPPORTED", "UNSUPPORTED: other, given\nRUN: false"),
        ("PASS", "REQUIRES: given && shell\nUNSUPPORTED: other\nRUN: true"),
        ("FLAKYPASS", "ALLOW_RETRIES: 1\nRUN: test -e %t || not touch %t"),
        ("FAIL", "ALLOW_RETRIES: 2\nRUN: false"),
    ]
    suite({f"{number}.test": text for number, (_, text) in enumerate(cases)})
    run = lit(".", "-j2", "--feature=given")
    assert verdicts(run) == {f"{number}.test": word for number, (word, _) in enumerate(cases)}
    assert run.returncode == 1
    assert f"Total Discovered Tests: {len(cases)}\n  Unsupported        :  2 (9.09%)\n" in run.stdout


def test_expected_failures_and_skips_are_a_success(suite):
    suite({"a.test": "XFAIL: *\nRUN: false", "b.test": "REQUIRES: absent\nRUN: false"})
    run = lit("-q", ".")
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_discovery_and_filters(suite):
    names = ["a.mlir", "b.pbtxt", "d/c.test", "d/e.ll", "d/Inputs/f.mlir", ".hidden/g.mlir"]
    suite(dict.fromkeys(names, "RUN: true"))
    os.symlink("..", "d/loop")
    assert sorted(verdicts(lit(".", "a.mlir"))) == names[:3]
    assert sorted(verdicts(lit("d/e.ll", "d/Inputs/f.mlir"))) == ["d/Inputs/f.mlir", "d/e.ll"]
    assert sorted(verdicts(lit(".", "--suffixes=ll,.pbtxt"))) == ["b.pbtxt", "d/e.ll"]
    filtered = lit(".", "--filter", "MLIR|test", "--filter-out=^d/")
    assert list(verdicts(filtered)) == ["a.mlir"]
    assert "Excluded: 2" in filtered.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no tests given"),
        (["missing"], "there is no file or folder 'missing'"),
        (["empty"], "no tests found in 'empty'"),
        ([".", "--filter=zzz"], "no tests are left"),
        ([".", "--filter=("], "regular expression"),
        ([".", "-j0"], "above 0"),
        ([".", "--timeout=soon"], "number of seconds"),
        ([".", "--strcit"], "did you mean '-strict'"),
    ],
)
def test_bad_usage(suite, arguments, message):
    suite({"a.test": "RUN: true", "empty/notes.txt": ""})
    run = lit(*arguments)
    assert run.returncode == 2
    assert message in run.stderr


def test_nothing_is_left_behind_or_shared(suite):
    text = "RUN: test ! -e here && test ! -e %t && not printenv LEAK\nRUN: export LEAK=1; touch here %t; cd /"
    suite({"a.test": text, "b.test": text})
    assert lit(".", "-j1").returncode == 0
    assert sorted(os.listdir()) == ["a.test", "b.test"]
    assert os.listdir("../temp") == []


def test_temporary_files_can_be_kept(suite):
    suite({"a.test": "RUN: touch %t"})
    [folder] = re.findall("Temporary files: (.*)", lit(".", "--keep-temp").stdout)
    assert os.listdir(folder) == ["a.test.tmp"]


def fake_tool(suite, body):
    """Return the set-up code that makes `tf-opt` run `body`."""
    suite({"fake.py": f"import os, sys\nuses = []\ndef start():\n    {body}\n    os._exit(0)\n"})
    return "import os, sys; sys.path.append(os.getcwd()); from tfopt.testing.lit import tools\n" + (
        "tools.MODULES['tfopt'] = 'fake'"
    )


def test_tools_are_forked_and_keep_no_state(suite):
    setup = fake_tool(suite, "uses.append(1); print(len(uses), flush=True)")  # no new interpreter finds it
    suite(dict.fromkeys(["a.test", "b.test"], "RUN: tf-opt | grep -x 1\nRUN: litert-opt | grep -x 1"))
    assert lit(".", "-j1", setup=setup).returncode == 0


def test_a_traceback_is_a_crash_that_not_rejects(suite):
    setup = fake_tool(suite, "1 / 0")
    suite({"a.test": "RUN: not tf-opt"})
    run = lit("-v", ".", setup=setup)
    assert verdicts(run) == {"a.test": "FAIL"}
    assert "ZeroDivisionError" in run.stdout


def test_filecheck_keeps_nothing_between_runs(suite):
    lines = [
        "RUN: echo a | FileCheck %s -DX=a",
        "RUN: echo a | not FileCheck %s 2>&1 | FileCheck %s --check-prefix=UNDEFINED",
        "RUN: echo A | FILECHECK_OPTS=--ignore-case FileCheck %s -DX=a",
        "RUN: echo A | not FileCheck %s -DX=a",
        "RUN: not FileCheck missing",
        "RUN: mkdir inner && cd inner && echo a > input && FileCheck %s -DX=a --input-file=input",
        "CHECK: [[X]]",
        "UNDEFINED: undefined variable",
    ]
    suite(dict.fromkeys(["a.test", "b.test"], "\n".join(lines)))
    assert lit(".", "-j1").returncode == 0


def test_our_tools_work_again_after_a_timeout(suite):
    os.mkfifo("pipe")
    blocked = "RUN: tf-opt | tf-opt %S/pipe | FileCheck %s\nCHECK: module"
    suite({"a.test": blocked, "b.test": "RUN: tf-opt | tf-opt | FileCheck %s\nCHECK: module"})
    assert verdicts(lit(".", "-j1", "--timeout=3")) == {"a.test": "TIMEOUT", "b.test": "PASS"}
    with pytest.raises(OSError, match=r"No such device|not configured"):  # nothing waits to read it
        os.open("pipe", os.O_WRONLY | os.O_NONBLOCK)


def test_tools_run_where_there_is_no_fork(suite):
    suite({"a.test": "RUN: echo a | FileCheck %s\nRUN: echo b | not FileCheck %s\nCHECK: a"})
    assert verdicts(lit(".", setup="import os; del os.fork")) == {"a.test": "PASS"}


def test_a_dead_worker_costs_one_test(suite):
    suite({"a.test": "RUN: sh -c 'kill -9 $PPID'", "b.test": "RUN: true"})
    assert verdicts(lit(".", "-j1")) == {"a.test": "UNRESOLVED", "b.test": "PASS"}


def test_a_timeout_is_never_an_expected_failure(suite):
    suite({"a.test": "XFAIL: *\nRUN: not sleep 600 || true", "b.test": "RUN: yes"})
    run = lit(".", "--timeout=0.3", "-j2")
    assert verdicts(run) == {"a.test": "TIMEOUT", "b.test": "TIMEOUT"}


SLOW_TO_START = """
import subprocess, time
class Popen(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        time.sleep(0.3)
subprocess.Popen = Popen
"""


@pytest.mark.parametrize(
    ("number", "delay"),
    [(signal.SIGINT, ""), (signal.SIGTERM, ""), (signal.SIGINT, SLOW_TO_START)],
    ids=["sigint", "sigterm", "while starting"],
)
def test_an_interrupt_stops_the_commands_and_their_children(suite, number, delay):
    suite({"a.test": "RUN: sh -c '(sleep 10; echo alive) & echo ready; wait' > %S/pipe"})
    os.mkfifo("pipe")
    setup = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{delay}"
    with (
        subprocess.Popen([sys.executable, "-c", f"{setup}\n{START}", "-q", "."]) as run,
        open("pipe") as pipe,
    ):
        assert pipe.readline() == "ready\n"
        run.send_signal(number)
        assert pipe.read() == ""  # ends only when no process holds the pipe
    assert run.returncode == 130
    assert os.listdir("../temp") == []


def test_max_failures(suite):
    suite({f"{name}.test": "RUN: false" for name in "abc"})
    assert "Skipped: 2" in lit(".", "-j1", "--max-failures=1").stdout


@pytest.mark.parametrize("name", ["a b/it's; $(x) *&%s.test", "-new\nline\x1b.test"])
def test_the_command_to_paste_repeats_a_failure(suite, name):
    suite({name: "RUN: echo b | FileCheck %s\nCHECK: a"})
    first = lit("-sv", ".")
    assert "\x1b" not in first.stdout
    [command] = re.findall("To repeat: tfopt-lit (.*)", first.stdout)
    again = subprocess.run(
        ["bash", "-c", f'"$0" -c "$1" {command}', sys.executable, START], capture_output=True, text=True
    )
    assert again.returncode == 1
    assert "expected string not found" in again.stdout


def test_xunit(suite):
    noisy = r"RUN: printf '<&]]> \033 \377 \357\277\277' && false"
    suite({"a.test": "RUN: true", "d/<b>.test": noisy, "e.test": "REQUIRES: absent\nRUN: true"})
    lit(".", "--xunit-xml-output", "../out.xml")
    [tests] = ElementTree.parse("../out.xml").getroot()
    assert [tests.get(count) for count in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    cases = {case.get("name"): [child.tag for child in case] for case in tests}
    assert cases == {"a.test": [], "<b>.test": ["failure"], "e.test": ["skipped"]}
    assert "# | <&]]> \\1B \\FF" in tests.find("testcase/failure").text


def test_a_terminal_gets_a_progress_bar_and_only_the_failures(suite, monkeypatch):
    suite({"a.test": "RUN: true", "b.test": "RUN: false"})
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([sys.executable, "-c", START, "."], stdout=terminal, stderr=terminal):
        os.close(terminal)
        with contextlib.suppress(OSError):
            while piece := os.read(screen, 4096):
                shown += piece
    os.close(screen)
    assert b"2/2" in shown
    assert b"b.test" in shown
    assert b"a.test" not in shown


def test_a_shared_check_file_is_warned_of_once(suite):
    text = "RUN: echo a | FileCheck %S/Inputs/shared"
    suite({"a.test": text, "b.test": f"{text}\nCHECK: b", "Inputs/shared": "CHECK: a\nCHEK: b\n"})
    run = lit("-a", ".", "-j1")
    assert "warning" not in run.stdout
    assert re.findall(r"([\w.]+:\d+):1: warning: (\w+)", run.stderr) == [
        ("shared:2", "misspelled"),
        ("b.test:2", "no"),
    ]
    assert verdicts(lit("--strict", ".")) == {"a.test": "FAIL", "b.test": "FAIL"}


def test_checks_that_are_read_in_a_roundabout_way_are_not_dead(suite):
    suite(
        {
            "copy.test": "RUN: cp %s %t && echo a | FileCheck %t\nCHECK: a",
            "options.test": "RUN: echo a | FILECHECK_OPTS=--check-prefix=A FileCheck %s\nA-LABEL: a",
            "quoted.test": "RUN: echo | not FileCheck %s\nCHECK: expected-error {{a}}",
            "keyword.test": "UNSUPPORTED: target={{.*}}\nRUN: true",
        }
    )
    run = lit("--strict", ".")
    assert (run.returncode, run.stderr) == (0, "")
