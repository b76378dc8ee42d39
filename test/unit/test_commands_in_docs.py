"""Every command that the manual shows works as it stands.

Each page is followed from top to bottom, as a reader would, in a copy of the checkout's `examples`.

    In the prose before a block     Means
    in [`examples/NAME`]            the reader goes to that folder
    Save this as `NAME`             the block is that file

    A block of          Must
    sh                  succeed, with no warning
    console             print what it shows, and succeed unless it shows an error
    python              succeed. One that imports nothing is an excerpt, and need only compile

`NOT_RUN` has the exceptions.
"""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from manual import PAGES, ROOT, blocks

import tfopt
from tfopt.testing.lit.tools import write_launchers

NOT_RUN = {
    "needs TensorFlow, IREE or mlir-opt": r"import (keras|tensorflow)|^iree-|^mlir-opt|^python bench/",
    "installs or tests a package, which .ci/run does": r"pip install|scripts/test\.sh",
}
"""A block that matches is left out. After one of the first kind, so is the rest of its section."""
NEEDS_A_PEER, INSTALLS = (re.compile(pattern, re.MULTILINE) for pattern in NOT_RUN.values())

COMMANDS = ("sh", "console", "python")


class Reader:
    """One who has installed tfopt, and types what a page shows."""

    def __init__(self, home):
        self.home = self.folder = home
        shutil.copytree(ROOT / "examples", home / "examples")
        (home / "bin").mkdir()
        write_launchers(str(home / "bin"))
        path = os.pathsep.join([str(home / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]])
        self.environment = {**os.environ, "PATH": path}

    def types(self, script, *, fails=False, stdin=""):
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=self.folder,
            env=self.environment,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert done.returncode in ((0, 1) if fails else (0,)), f"{script}\n{done.stdout}"
        return done.stdout

    def follows(self, block):
        if folders := re.findall(r"[Ii]n\s+\[`(examples/\w+)`\]", block.prose):
            self.folder = self.home / folders[-1]
        if saved := re.search(r"Save this as `(.*?)`", block.prose):
            (self.folder / saved[1]).write_text(block.code, encoding="utf-8")
        elif block.language == "sh":
            output = self.types(f"set -o pipefail; {block.code}")
            assert "warning" not in output, block.code
            assert "same results" in output or "-tf-optimize-for-inference" not in block.code
        elif block.language == "console":
            for command, shown in commands_and_outputs(block.code):
                output = self.types(command, fails="error:" in shown)
                assert without_rounding(output) == without_rounding(shown), command
        elif block.language == "python" and re.search(r"(?m)^(import|from) ", block.code):
            self.types("python -", stdin=block.code)
        elif block.language == "python":
            compile(block.code, "an excerpt", "exec")


def commands_and_outputs(console):
    first, *steps = re.split(r"(?m)^\$ ", console)
    assert first == ""
    return [re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", step).groups() for step in steps]


def without_rounding(text):
    return re.sub(r"difference of \S+", "difference", text)


def blocks_to_run(page):
    needs_a_peer = False
    for block in blocks(page):
        needs_a_peer = NEEDS_A_PEER.search(block.code) or (needs_a_peer and "\n#" not in block.prose)
        if not needs_a_peer and not INSTALLS.search(block.code):
            yield block


def assert_is_the_example_classifier(path):
    (name,) = (each["name"] for each in tfopt.Model.summary_of(path)["inputs"])
    image = np.linspace(0, 1, 192, dtype="f").reshape(1, 8, 8, 3)
    (found,) = tfopt.Model.load(path).run({name: image}).values()
    expected = tfopt.Model.load(ROOT / "examples/models/saved_model").run({"image": image})["probs"]
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(block.language in COMMANDS for block in blocks_to_run(page))],
    ids=lambda page: page.name,
)
def test_the_commands_of_a_page_work(page, tmp_path):
    reader, frozen, checked = Reader(tmp_path), tmp_path / "examples/models/frozen.pb", set()
    for block in blocks_to_run(page):
        reader.follows(block)
        if frozen.exists() and frozen.read_bytes() not in checked:
            assert_is_the_example_classifier(frozen)
            checked.add(frozen.read_bytes())


def test_the_install_command_ends_by_freezing_an_example(tmp_path):
    (install,) = (block.code for block in blocks("README.md") if "pip install" in block.code)
    assert "same results" in Reader(tmp_path).types(install.rpartition(".venv/bin/")[2])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_stands_where_it_would_not_be_run(page):
    for block in blocks(page):
        others = block.prose + ("" if block.language in COMMANDS else block.code)
        assert re.findall(r"(?m)^ *(?:\$ )?tfopt(?:-[a-z-]+)? +\S*[-./]\w.*", others) == []
