import os
import sys

import pytest

from tfopt.cli.progress import Progress


def test_a_long_run_draws_on_a_terminal_and_gives_way(monkeypatch):
    controller, terminal = pytest.importorskip("pty").openpty()
    monkeypatch.setenv("TERM", "xterm")
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        progress = Progress()
        progress.text = "work\x1b"
        with progress.showing():
            drawn = os.read(controller, 100)
            print("a warning", file=sys.stderr)
        rest = os.read(controller, 1000)
    os.close(controller)
    assert drawn.startswith(b"\r\x1b[Kwork\\1B (")
    assert b"\r\x1b[Ka warning" in rest


def test_nothing_is_drawn_elsewhere(capsys):
    before = sys.stderr
    with Progress().showing():
        assert sys.stderr is before
    assert capsys.readouterr().err == ""
