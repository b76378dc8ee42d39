"""Configuration files, and the flags that choose tests. scripts/differential/diff_lit.py has many more."""

import os
import re
import sys
from pathlib import Path

import pytest

from tfopt.cli import lit as cli
from tfopt.errors import Error
from tfopt.testing.lit.discovery import Discovery
from tfopt.testing.lit.settings import FLAG_VARIABLES

HEAD = "import lit.formats\nconfig.name = 'S'\nconfig.test_format = lit.formats.ShTest()\n"
HEAD += "config.suffixes = ['.t']\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    for name in FLAG_VARIABLES:
        monkeypatch.delenv(name, raising=False)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture
def lit(capfd):
    def run(*arguments):
        run.status = cli.command.status_of(["-j1", *arguments])
        run.stdout, run.stderr = capfd.readouterr()
        return [f"{word} {name}" for word, name in re.findall(r"(?m)^([A-Z]+): (\S+) \(\d+ of", run.stdout)]

    return run


def test_a_suite_gets_what_its_files_ask_for(lit):
    config = """
config.excludes = ['left.t']
config.available_features.add('fast')
config.environment['GREETING'] = lit_config.params['greeting']
config.substitutions.append(('%check', 'printenv GREETING | FileCheck %s'))
config.test_exec_root = 'build'
"""
    test = "REQUIRES: fast\nRUN: %check\nRUN: touch %t here\nCHECK: hello"
    write({"s/lit.cfg.py": HEAD + config, "s/a.t": test, "s/left.t": "", "s/z.t": test + "!"})
    write({"s/off/lit.local.cfg": "config.unsupported = True", "s/off/b.t": "RUN: false"})
    assert lit("s", "-Dgreeting=hello") == ["PASS s/a.t", "UNSUPPORTED s/off/b.t", "FAIL s/z.t"]
    assert "To repeat: tfopt-lit -v --param=greeting=hello s/z.t" in lit.stdout
    assert Path("build/here").exists() and Path("build/Output/a.t.tmp").exists()
    assert lit("s/a.t", "--no-config") == ["UNSUPPORTED s/a.t"]
    assert "warning: no test ran: 1 unsupported" in lit.stderr


def test_a_site_file_maps_the_build_tree_to_the_sources():
    site = "config.test_source_root = 'src'\nlit_config.load_config(config, 'src/lit.cfg.py')"
    write({"build/lit.site.cfg.py": site, "src/lit.cfg.py": HEAD, "src/in/a.t": ""})
    [test] = Discovery().tests("build")
    assert (test.path, test.source, test.name) == (
        "build/in/a.t",
        os.path.abspath("src/in/a.t"),
        "S :: in/a.t",
    )
    assert Discovery().tests(test.path) == [test]
    assert "lit" not in sys.modules


def test_only_in_a_suite_does_a_program_on_the_path_take_an_upstream_name(lit):
    write(
        {
            "bin/filecheck": "#!/bin/sh\n",
            "lit.cfg": HEAD,
            "a.t": "RUN: filecheck",
            "b.t": "RUN: sh -c filecheck",
        }
    )
    os.chmod("bin/filecheck", 0o755)
    assert lit("--path=bin", ".") == ["PASS a.t", "PASS b.t"]
    assert lit("--path=bin", "--no-config", "a.t", "b.t") == ["FAIL a.t", "FAIL b.t"]


def test_a_local_file_needs_no_suite():
    write({"in/lit.local.cfg": "config.suffixes.add('.x')", "in/a.x": "", "in/b.mlir": "", "c.x": ""})
    assert [test.path for test in Discovery().tests(".")] == ["in/a.x", "in/b.mlir"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lit.formats.GoogleTest('.', 'Test')", ":5: tfopt-lit does not support 'lit.formats.GoogleTest'"),
        ("import lit.TestRunner", ":5: tfopt-lit does not support 'lit.TestRunner'"),
        ("lit_config.getToolsPath()", "does not support 'lit_config.getToolsPath'"),
        ("config.test_format = type('Mine', (lit.formats.ShTest,), {})()", "the test format 'Mine'"),
        ("config.llvm_tools_dir", ":5: 'config.llvm_tools_dir' is not set"),
        ("lit_config.fatal('no compiler')", ":5: no compiler"),
        ("1 / 0", ":5: ZeroDivisionError"),
        ("if", ":5: SyntaxError"),
        ("sys.exit(3)", "it called sys.exit(3)"),
        ("config.suffixes = '.t'", "config.suffixes must be a list"),
        ("config.substitutions.append(('(', ''))", "bad regular expression in the substitution '('"),
        ("config.substitutions.append(('%a', None))", "must be a pair of strings"),
        ("config.environment['A'] = 1", "config.environment cannot hold 'A'"),
        ("config.parallelism_group = 'g'", "has no group 'g'"),
    ],
)
def test_what_cannot_be_honoured_is_named(line, message):
    write({"lit.cfg.py": HEAD + line})
    with pytest.raises(Error, match=rf"lit\.cfg\.py.*{re.escape(message)}"):
        Discovery().tests(".")


def test_bash_keeps_an_odd_path_as_text(lit):
    lines = """RUN: x=%s\nRUN: test "$x" = "%s" -a -f '%s'\nRUN: not false"""
    write({"lit.cfg": HEAD + "config.test_format = lit.formats.ShTest(True)", "a'\"$(b).t": lines})
    assert lit(".") == ["PASS a'\"$(b).t"]


def test_flags_and_variables_choose_the_tests(lit, monkeypatch):
    write({"a.test": "RUN: :", "b.test": "RUN: not :", "c.test": "RUN: not printenv LIT_OPTS"})
    assert lit(".", "--show-tests") == [] and "  b.test\n" in lit.stdout
    assert lit(".", "--num-shards=2", "--run-shard=2", "--xfail=x;b.test") == ["XFAIL b.test"]
    assert lit(".", "--run-shard=2") == [] and lit.status == 2
    assert lit(".", "--order=smart")[0] == "PASS a.test"
    assert lit(".", "--order=smart")[0] == "FAIL b.test"
    monkeypatch.setenv("LIT_FILTER", "^[ac]")
    monkeypatch.setenv("LIT_OPTS", "--filter-out '^a' --time-tests")
    assert lit(".") == ["PASS c.test"] and "Slowest Tests:" in lit.stdout
