import os
import sys

import pytest

from tfopt.cli.spinner import Spinner


def test_a_long_run_draws_on_a_terminal_and_gives_way(monkeypatch):
    controller, terminal = pytest.importorskip("pty").openpty()
    monkeypatch.setenv("TERM", "xterm")
    warning = "a [bold]warning :smile: " + "long " * 40 + "end"
    shown = b""
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        spinner = Spinner()
        spinner.text = "[red]work\x1b"
        with spinner.showing():
            while shown.count(b"[red]work\\1B (") < 2:
                shown += os.read(controller, 1000)
            print(warning, file=sys.stderr)
        assert sys.stderr is stream
        print("done", file=stream, flush=True)
        while b"done" not in shown:
            shown += os.read(controller, 1000)
    os.close(controller)
    assert f"\x1b[2K{warning}\r\n".encode() in shown


def test_nothing_is_drawn_elsewhere(capsys):
    before = sys.stderr
    with Spinner().showing():
        assert sys.stderr is before
    assert capsys.readouterr().err == ""
