"""The docs say what is true."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import pytest

from tfopt.cli import opt
from tfopt.testing.lit.tools import write_launchers

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("name", ["tutorial.md", "tpu-bridge.md"])
def test_the_commands_of_a_walk_through_work(name, tmp_path):
    (tmp_path / "bin").mkdir()
    write_launchers(str(tmp_path / "bin"))
    environment = {**os.environ, "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    page, commands = (ROOT / "docs" / name).read_text(), 0
    for prose, language, code in re.findall(r"(.*?)```(\w+)\n(.*?)```", page, re.DOTALL):
        if saved := re.search(r"Save this as `(.*?)`", prose):
            (tmp_path / saved[1]).write_text(code)
        for command, output in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", code * (language == "console")):
            done = subprocess.run(
                f"exec 2>&1; {command}", shell=True, cwd=tmp_path, env=environment, stdout=-1
            )
            assert (command, done.returncode, done.stdout.decode()) == (command, 0, output)
            commands += 1
    assert commands == page.count("\n$ ")


def test_the_library_example_works(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL)[1]
    exec(code, {})
    assert '"tf.Relu6"' in capsys.readouterr().out


@pytest.mark.parametrize("name", ["plugin_api_docs.py", "simplification_docs.py", "lowering_docs.py"])
def test_generated_pages_are_current(name):
    script = runpy.run_path(str(ROOT / "scripts/generate" / name))
    assert script["PAGE"].read_text(encoding="utf-8") == script["render"]()


def test_the_pages_of_the_pass_families_are_current():
    script = runpy.run_path(str(ROOT / "scripts/generate/passes_docs.py"))
    written = {path: path.read_text(encoding="utf-8") for path in script["FOLDER"].iterdir()}
    assert written == script["pages"]()


def test_every_flag_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in opt.command.flags if f"-{name}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
