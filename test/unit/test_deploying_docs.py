"""The recipes of the manual work as they stand."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tfopt
from tfopt.testing.lit.tools import write_launchers

ROOT = Path(__file__).parents[2]
BLOCKS = [
    pytest.param(language, code, id=f"{page}-{number}")
    for page in ("deploying", "summary")
    for number, (language, code) in enumerate(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(encoding="utf-8"), re.DOTALL)
    )
]


def shell(script, folder):
    (folder / "bin").mkdir(exist_ok=True)
    write_launchers(str(folder / "bin"))
    path = os.pathsep.join([str(folder / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        f"set -e; exec 2>&1; {script}", shell=True, cwd=folder, env={**os.environ, "PATH": path}, stdout=-1
    )
    assert done.returncode == 0, done.stdout.decode()
    return done.stdout.decode()


def without_rounding(text):
    return re.sub(r"difference of \S+", "difference", text)


@pytest.mark.parametrize(("language", "code"), BLOCKS)
def test_a_recipe_works(language, code, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/models", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    if language == "python":
        exec(code, {})
    elif language == "console":
        command, _, shown = code.removeprefix("$ ").partition("\n")
        assert without_rounding(shell(command, tmp_path)) == without_rounding(shown)
    else:
        output = shell(code, tmp_path)
        assert "warning" not in output
        assert ("same results" in output) == ("-tf-optimize-for-inference" in code)
    if Path("frozen.pb").exists():
        (name,) = (each["name"] for each in tfopt.Model.summary_of("frozen.pb")["inputs"])
        image = np.linspace(0, 1, 192, dtype="f").reshape(1, 8, 8, 3)
        (found,) = tfopt.Model.load("frozen.pb").run({name: image}).values()
        assert found == pytest.approx(
            tfopt.Model.load("saved_model").run({"image": image})["probs"], abs=1e-5
        )


def test_the_readme_freezes_its_example(tmp_path):
    shutil.copytree(ROOT / "examples/models", tmp_path / "examples/models")
    command = re.search(r"\.venv/bin/(tfopt examples/models.*)", (ROOT / "README.md").read_text("utf-8"))[1]
    assert "same results" in shell(command, tmp_path)
