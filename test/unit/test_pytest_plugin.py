"""The pytest plugin, in a project of someone else's."""

import re
import subprocess
import sys

import pytest

FILES = {
    "lit/good.mlir": "// RUN: echo a | FileCheck %s\n// CHECK: a\n",
    "lit/bad.test": "RUN: echo b | FileCheck %s\nCHECK: a\n",
    "lit/dead.test": "RUN: true\nCHECK: a\n",
    "lit/known.test": "XFAIL: *\nRUN: false\n",
    "lit/needy.test": "REQUIRES: gpu\nRUN: true\n",
    "lit/other.ll": "RUN: sleep 600\n",
    "lit/Inputs/input.mlir": "",
    "elsewhere/stray.mlir": "",
}


@pytest.fixture
def run_pytest(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    def run(*settings):
        (tmp_path / "pytest.ini").write_text("\n".join(["[pytest]", *settings]))
        command = [sys.executable, "-m", "pytest", "-v", "-p", "tfopt"]  # by the name of its entry point
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return dict(re.findall(r"(?m)^\S*?(\w+)\.\w+::\w+ ([A-Z]+)", done.stdout)), done.stdout + done.stderr

    return run


def test_verdicts_become_outcomes(run_pytest):
    outcomes, output = run_pytest("tfopt_lit_paths = lit")
    assert outcomes == {
        "good": "PASSED",
        "bad": "FAILED",
        "dead": "PASSED",
        "known": "XFAIL",
        "needy": "SKIPPED",
    }
    assert "expected string not found" in output
    assert "To repeat: tfopt-lit -v " in output
    assert "dead.test:2: DeadCheckWarning: no RUN line calls FileCheck" in output


def test_settings(run_pytest):
    outcomes, output = run_pytest(
        "tfopt_lit_paths = lit/dead.test lit/needy.test",
        "tfopt_lit_strict = true",
        "tfopt_lit_features = gpu",
    )
    assert outcomes == {"dead": "FAILED", "needy": "PASSED"}
    assert "dead.test:2:1: warning" in output


def test_suffixes_and_timeout(run_pytest):
    outcomes, output = run_pytest(
        "tfopt_lit_paths = lit", "tfopt_lit_suffixes = .ll", "tfopt_lit_timeout = 0.2"
    )
    assert outcomes == {"other": "FAILED"}
    assert "TIMEOUT: Reached timeout" in output


def test_a_mistyped_path_is_an_error(run_pytest):
    _, output = run_pytest("tfopt_lit_paths = lti")
    assert "tfopt_lit_paths: there is no file or folder" in output


def test_unused_it_collects_and_loads_nothing(run_pytest, tmp_path):
    (tmp_path / "test_modules.py").write_text(
        "import sys\n"
        "def test_loaded():\n"
        "    loaded = {name for name in sys.modules if name.startswith('tfopt')}\n"
        "    assert loaded == {'tfopt', 'tfopt.testing', 'tfopt.testing.pytest_plugin'}\n"
    )
    outcomes, _ = run_pytest()
    assert outcomes == {"test_modules": "PASSED"}


def test_a_configuration_is_run(run_pytest, tmp_path):
    config = """import lit.formats
config.test_format = lit.formats.ShTest()
config.suffixes = ['.test']
config.excludes = ['bad.test', 'dead.test', 'known.test']
config.available_features.add(lit_config.params['device'])
"""
    (tmp_path / "lit/lit.cfg.py").write_text(config)
    assert run_pytest("tfopt_lit_paths = lit", "tfopt_lit_params = device=gpu")[0] == {"needy": "PASSED"}
    outcomes, output = run_pytest("tfopt_lit_paths = lit")
    assert not outcomes
    assert "lit.cfg.py:5: KeyError: 'device'" in output
