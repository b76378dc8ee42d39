"""The suites of diff_lit.py. Most have a test that should pass and one that should not."""

from collections.abc import Mapping
from typing import NamedTuple

HEAD = """import os, lit.formats
config.name = '@NAME@'
config.suffixes = ['.test']
config.test_format = lit.formats.ShTest()
"""
PASSES, FAILS = "RUN: true", "RUN: false"
TOOL = "#!/bin/sh\necho from-tool\n"


class Suite(NamedTuple):
    files: Mapping[str, str]
    targets: tuple[str, ...] = ("",)
    flags: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    runs_alone: bool = False


def suite(*tests: str, config: str = "", files: Mapping[str, str] | None = None) -> Suite:
    numbered = {f"t{number}.test": text + "\n" for number, text in enumerate(tests)}
    return Suite({"lit.cfg.py": HEAD + config, **numbered, **(files or {})})


def prints(command: str, pattern: str) -> str:
    return f"RUN: {command} | FileCheck '%s' --match-full-lines\nCHECK: {pattern}"


def substituting(*pairs: tuple[str, str]) -> str:
    return f"config.substitutions += {list(pairs)!r}\n"


def alone(base: Suite, *flags: str, **environment: str) -> Suite:
    return base._replace(flags=flags, environment=tuple(environment.items()), runs_alone=True)


def mark(text: str, pattern: str) -> Suite:
    return suite(prints(f"echo '{text}'", pattern))


def local(config: str, *tests: str, outer: str = "") -> Suite:
    """The same tests beside a lit.local.cfg, below it, and out of its reach."""
    places = ("in/a", "in/deep/b", "out/c")
    files = {f"{place}{number}.test": text for place in places for number, text in enumerate(tests)}
    return suite(config=outer, files={"in/lit.local.cfg": config, **files})


def site(config: str, *tests: str, targets: tuple[str, ...] = ("build",)) -> Suite:
    source = "os.path.join(os.path.dirname(os.path.dirname(__file__)), 'src')"
    site_file = f"""import os
config.built = 'yes'
config.test_source_root = {source}
config.test_exec_root = os.path.dirname(__file__)
lit_config.load_config(config, os.path.join(config.test_source_root, 'lit.cfg.py'))
"""
    files = {f"src/sub/t{number}.test": text for number, text in enumerate(tests)}
    return Suite({"build/lit.site.cfg.py": site_file, "src/lit.cfg.py": HEAD + config, **files}, targets)


def with_llvm(config: str, *tests: str) -> Suite:
    start = """import lit.llvm
config.host_triple = config.target_triple = 'x86_64-unknown-linux-gnu'
lit.llvm.initialize(lit_config, config)
from lit.llvm import llvm_config
from lit.llvm.subst import FindTool, ToolSubst
tools = os.path.join(os.path.dirname(__file__), 'bin')
"""
    return suite(*tests, config=start + config, files={"bin/my-opt": TOOL})


FEATURES = "config.available_features |= {'a', 'b', 'target=x86-linux'}\n"
BASH = "config.test_format = lit.formats.ShTest(True, force_execute_external=True)\n"
FLAKY = "RUN: test -e %t || not touch %t"
PARTS = "END.\n//--- a.txt\nfirst\n#--- sub/b.txt\nsecond\nthird"
FOUR = suite(PASSES, FAILS, "XFAIL: *\nRUN: false", PASSES)

SCRIPTS = {
    "plain": suite(PASSES, FAILS, "RUN: false\nRUN: true"),
    "no-run-line": suite("CHECK: a"),
    "continued": suite(prints("echo a \\\nRUN: b", "a b"), "RUN: echo \\"),
    "end": suite("RUN: true\nEND.\nRUN: false"),
    "crlf": suite("RUN: echo a | FileCheck %s\r\nCHECK: a\r"),
    "xfail": suite("XFAIL: *\nRUN: false", "XFAIL: *\nRUN: true"),
    "xfail-feature": suite("XFAIL: a\nRUN: false", "XFAIL: c\nRUN: false", config=FEATURES),
    "requires": suite("REQUIRES: a, b\nRUN: false", "REQUIRES: a, c\nRUN: false", config=FEATURES),
    "requires-logic": suite(
        "REQUIRES: a && !(c || d)\nRUN: true", "REQUIRES: a &&\nRUN: true", config=FEATURES
    ),
    "requires-regex": suite("REQUIRES: target={{.*}}-linux\nRUN: true", config=FEATURES),
    "requires-host": suite("REQUIRES: shell\nRUN: true", "REQUIRES: true\nRUN: true"),
    "unsupported": suite("UNSUPPORTED: c, b\nRUN: false", "UNSUPPORTED: c\nRUN: false", config=FEATURES),
    "retries": suite(f"ALLOW_RETRIES: 1\n{FLAKY}", FLAKY),
    "define": suite("DEFINE: %{a} = x\nDEFINE: %{b} = %{a}y\n" + prints("echo %{b}", "xy")),
    "redefine": suite("DEFINE: %{a} = false\nREDEFINE: %{a} = true\nRUN: %{a}", "REDEFINE: %{a} = 1\nRUN: :"),
    "if": suite(
        "RUN: %if a %{true%} %else %{false%}", "RUN: %if c %{true%} %else %{false%}", config=FEATURES
    ),
    "if-nested": suite(prints("echo %if a %{ %if c %{1%} %else %{2%} %}", "2"), config=FEATURES),
    "if-around-pipe": suite(
        "RUN: %if a %{ echo x | grep y %}", "RUN: %if c %{ echo x | grep y %}", config=FEATURES
    ),
    "if-before-pipe": suite(
        prints("%if a %{ echo x %}", "x"), "RUN: %if c %{ echo x %} | cat", config=FEATURES
    ),
    "if-after-pipe": suite("RUN: echo x | %if a %{ grep x %} %if c %{ | grep y %}", config=FEATURES),
    "if-holds-pipe": suite("RUN: echo x %if a %{ | %} %if !a %{ | %} grep x", config=FEATURES),
    "if-unclosed": suite("RUN: %if a %{ true"),
}
MARKS = {
    "line": mark("%(line) %(line+2)", "1 3"),
    "percent": mark("%%s 5%%", "%s 5%"),
    "source": mark("%s %S %p", "/{{.*}}/t0.test /{{.*}}/source /{{.*}}/source"),
    "temporary": mark("%t %basename_t %{t:stem}", "/{{.*}}/Output/t0.test.tmp t0.test t0.test"),
    "basename": mark("%{s:basename} %{s:stem}", "t0.test t0"),
    "slashes": mark("%/s %/t", "/{{.*}}.test /{{.*}}.tmp"),
    "real": mark("%{s:real} %{/s:real} %{/t:real}", "/{{.*}}.test /{{.*}}.test /{{.*}}.tmp"),
    "colon": mark("%:t %:s", "{{[^/%].*}}.tmp {{[^/%].*}}.test"),
    "roots": mark("%{fs-src-root} %{fs-tmp-root} %{fs-sep} %{pathsep}", "/ / / :"),
    "regex-replacement": suite(
        files={"a&b@.test": prints("echo x | sed 's@x@%{/s:regex_replacement}@'", "/{{.*}}/a&b@.test")}
    ),
    "readfile": suite("RUN: echo -n a b > %t\n" + prints("echo x%{readfile:%t}y", "xa by")),
    "readfile-missing": suite("RUN: echo %{readfile:%t}", "RUN: not echo %{readfile:%t}"),
    "readfile-in-env": suite("RUN: echo -n v > %t\n" + prints("env A=%{readfile:%t} printenv A", "v")),
}
COMMANDS = {
    "pipefail": suite("RUN: false | true", "RUN: true | false"),
    "and-or": suite("RUN: false || true", "RUN: true && false", "RUN: false ; true"),
    "not": suite("RUN: not false", "RUN: not true", "RUN: not not true", "RUN: ! false"),
    "not-crash": suite("RUN: not --crash sh -c 'kill -9 $$'", "RUN: not --crash false"),
    "missing-command": suite("RUN: no-such-command", "RUN: not no-such-command"),
    "redirections": suite("RUN: echo a > %t\nRUN: echo b >> %t\nRUN: count 2 < %t"),
    "stderr": suite(prints("sh -c 'echo e >&2' 2>&1", "e"), "RUN: sh -c 'echo e >&2' &> %t\nRUN: grep e %t"),
    "quotes": suite(prints("""echo "a'b" 'c"d' e\\ f""", "a'b c\"d e f"), "RUN: echo 'a"),
    "glob": suite("RUN: touch %t.1 %t.2\nRUN: ls %t.* | count 2"),
    "env": suite(prints("env A=1 printenv A", "1"), "RUN: env -u HOME printenv HOME"),
    "export": suite("RUN: export A=1\n" + prints("printenv A", "1"), "RUN: printenv A"),
    "cd": suite("RUN: mkdir -p %t/a && cd %t/a\n" + prints("pwd", "{{.*}}.tmp/a"), "RUN: cd a b"),
    "pushd": suite("RUN: mkdir %t && pushd %t && touch a && popd\nRUN: not test -e a\nRUN: test -e %t/a"),
    "popd": suite("RUN: popd", "RUN: pushd . && popd x", "RUN: pushd . | cat"),
    "umask": suite("RUN: umask 077\nRUN: touch %t\n" + prints("stat -c %%a %t", "600"), "RUN: umask 9"),
    "ulimit-files": suite("RUN: ulimit -n 50\n" + prints("sh -c 'ulimit -n'", "50"), "RUN: ulimit -n"),
    "ulimit-memory": suite("RUN: ulimit -v 4000000\n" + prints("sh -c 'ulimit -v'", "4000000")),
    "ulimit-stack": suite("RUN: ulimit -s 4096\n" + prints("sh -c 'ulimit -s'", "4096"), "RUN: ulimit -z 1"),
    "ulimit-size": suite("RUN: ulimit -f 5\nRUN: dd if=/dev/zero of=%t count=1"),
    "count": suite("RUN: echo a | count 1", "RUN: echo a | count 0", "RUN: echo -n a | count 0"),
    "split-file": suite(
        f"RUN: split-file %s %t\nRUN: count 1 < %t/a.txt\nRUN: count 2 < %t/sub/b.txt\n{PARTS}"
    ),
    "split-file-lines": suite(f"RUN: split-file --leading-lines %s %t\nRUN: count 5 < %t/a.txt\n{PARTS}"),
    "split-file-twice": suite("RUN: split-file %s %t\n//--- a\n//--- a", "RUN: split-file %s %t\n//--- a "),
    "split-file-whole": suite("RUN: split-file %s %t"),
    "diff": suite("RUN: diff %s %s", "RUN: echo a > %t\nRUN: diff %s %t"),
    "mkdir-rm": suite("RUN: mkdir -p %t/a/b\nRUN: rm -rf %t\nRUN: not test -e %t", "RUN: rm %t"),
}
CONFIGS = {
    "old-name": Suite({"lit.cfg": HEAD, "a.test": FAILS}),
    "suffixes": suite(PASSES, config="config.suffixes = ['.py', '.x']", files={"a.x": FAILS}),
    "excludes": suite(
        PASSES, FAILS, config="config.excludes = ['t1.test', 'no']", files={"no/a.test": FAILS}
    ),
    "inputs-folder": suite(files={"Inputs/a.test": FAILS, "Output/b.test": FAILS, ".c.test": FAILS}),
    "substitution": suite(
        "RUN: %good", "RUN: %bad", config=substituting(("%good", "true"), ("%bad", "false"))
    ),
    "substitution-pipe": suite("RUN: TRIP\nCHECK: x", config=substituting(("TRIP", "echo x | FileCheck %s"))),
    "substitution-order": suite(
        "RUN: %a", "RUN: %c", config=substituting(("%a", "%b"), ("%b", ":"), ("%c", "%b"))
    ),
    "substitution-prefix": suite(
        prints("echo %shlib %%shlib", "so %shlib"), config=substituting(("%shlib", "so"))
    ),
    "substitution-regex": suite(prints("echo ab b", "ab c"), config=substituting((r"\bb\b", "c"))),
    "substitution-backslash": suite(prints("echo '%v'", r"a\1"), config=substituting(("%v", r"a\1"))),
    "substitution-captures": suite(
        prints("echo a.c", "a.o"),
        config="from lit.TestingConfig import SubstituteCaptures as S\n"
        r"config.substitutions.append((r'(\w)\.c', S(r'\1.o')))",
    ),
    "substitution-redefined": suite(
        "REDEFINE: %{a} = true\nRUN: %{a}",
        "DEFINE: %{a} = true\nRUN: %{a}",
        config=substituting(("%{a}", "false")),
    ),
    "recursion": suite(
        "RUN: %c",
        "RUN: %r",
        config=substituting(("%b", ":"), ("%c", "%b"), ("%r", "x%r")) + "config.recursiveExpansionLimit = 3",
    ),
    "environment": suite(
        prints("printenv A", "1"), "RUN: printenv OUTSIDE", config="config.environment['A'] = '1'"
    ),
    "environment-filecheck": suite(
        prints("echo A", "a"), config="config.environment['FILECHECK_OPTS'] = '-ignore-case'"
    ),
    "environment-path": suite(
        prints("my-opt", "from-tool"),
        config="config.environment['PATH'] += os.pathsep + os.path.dirname(__file__) + '/bin'",
        files={"bin/my-opt": TOOL},
    ),
    "own-tools": suite(
        prints("tf-opt", "from-tool"),
        prints("sh -c filecheck", "from-tool"),
        config="config.environment['PATH'] += os.pathsep + os.path.dirname(__file__) + '/bin'",
        files={"bin/tf-opt": TOOL, "bin/filecheck": TOOL},
    ),
    "all-unsupported": suite(FAILS, "no lines", config="config.unsupported = True"),
    "no-pipefail": suite("RUN: false | true", "RUN: true | false", config="config.pipefail = False"),
    "config-retries": suite(FLAKY, f"ALLOW_RETRIES: 0\n{FLAKY}", config="config.test_retry_attempts = 2"),
    "limit-to-features": suite(
        "REQUIRES: a\nRUN: true",
        "REQUIRES: b\nRUN: true",
        PASSES,
        config=FEATURES + "config.limit_to_features = {'a'}",
    ),
    "preamble": suite(
        "RUN: printenv A",
        "no lines",
        config="config.test_format = lit.formats.ShTest(preamble_commands=['export A=1'])",
    ),
    "extra-substitutions": suite(
        "RUN: %a", config="config.test_format = lit.formats.ShTest(extra_substitutions=[('%a', 'true')])"
    ),
    "working-folder": suite(files={"sub/a.test": "RUN: grep x data", "sub/data": "x"}),
    "exec-root": suite(
        prints("pwd", "{{.*}}/build"),
        prints("echo %t", "{{.*}}/build/Output/t1.test.tmp"),
        config="config.test_exec_root = os.path.dirname(__file__) + '/build'",
    ),
    "source-root": suite(
        FAILS,
        config="config.test_source_root = os.path.dirname(__file__) + '/cases'",
        files={"cases/a.test": PASSES},
    ),
    "parallelism-group": suite(
        *["RUN: mkdir lock && sleep 0.1 && rmdir lock"] * 3,
        config="lit_config.parallelism_groups['one'] = 1\nconfig.parallelism_group = 'one'",
    ),
    "early-exit": suite(PASSES, config="sys.exit()\nconfig.unsupported = True"),
    "which": suite(
        "RUN: %x", config="import lit.util\nconfig.substitutions.append(('%x', lit.util.which('true')))"
    ),
    "named-file": suite(FAILS, PASSES, files={"notes.txt": FAILS})._replace(targets=("t0.test", "notes.txt")),
    "nested-suite": suite(
        "REQUIRES: a\nRUN: true",
        config=FEATURES,
        files={"in/lit.cfg.py": HEAD, "in/a.test": "REQUIRES: a\nRUN: true"},
    ),
    "local-unsupported": local("config.unsupported = True", FAILS),
    "local-missing-tool": local("config.unsupported = True\nconfig.substitutions += [('%x', None)]", FAILS),
    "local-features": local("config.available_features.add('x')", "REQUIRES: x\nRUN: false"),
    "local-substitutions": local(substituting(("%x", "true")), "RUN: %x"),
    "local-environment": local("config.environment['A'] = '1'", "RUN: printenv A"),
    "local-suffixes": local("config.suffixes = ['.other']", FAILS),
    "local-excludes": local("config.excludes.add('deep')", FAILS),
    "local-root": local("config.unsupported = config.root.mine", FAILS, outer="config.mine = True"),
    "local-named-file": local("config.unsupported = True", FAILS)._replace(targets=("in/deep/b0.test",)),
    "site": site("config.available_features.add(config.built)", "REQUIRES: yes\nRUN: false"),
    "site-folders": site("", prints("echo %s %t", "{{.*}}/src/sub/t0.test {{.*}}/build/sub/Output/{{.*}}")),
    "site-named-file": site("", PASSES, FAILS, targets=("build/sub/t1.test",)),
    "bash": suite("RUN: x=1\nRUN: test $x = 1", "RUN: false | true", "RUN: false\nRUN: true", config=BASH),
    "bash-loop": suite(
        "RUN: for i in 1 2; do echo $i; done | count 2", 'RUN: not grep -q "^z" "%s"', config=BASH
    ),
    "bash-filecheck": suite(prints("echo $((1 + 2))", "3"), prints("echo 4", "3"), config=BASH),
    "llvm-features": with_llvm("", "REQUIRES: system-linux, target={{x86.*}}\nRUN: false"),
    "llvm-path": with_llvm("llvm_config.with_environment('PATH', tools, append_path=True)", "RUN: my-opt"),
    "llvm-system": with_llvm("llvm_config.with_system_environment(['OUTSIDE'])", "RUN: printenv OUTSIDE"),
    "llvm-tools": with_llvm(
        "llvm_config.add_tool_substitutions(['my-opt', ToolSubst('%m', FindTool('my-opt'))], [tools])",
        prints("my-opt", "from-tool"),
        "RUN: %m",
        prints("echo -my-opt my-opt.x", "-my-opt my-opt.x"),
    ),
}
RUNS = {
    "fatal": alone(suite(PASSES, config="lit_config.fatal('no')")),
    "error": alone(suite(PASSES, config="lit_config.error('no')")),
    "exception": alone(suite(PASSES, config="1 / 0")),
    "no-tests": alone(suite()),
    "param": alone(
        suite(
            "RUN: %a",
            "REQUIRES: b\nRUN: true",
            config="config.available_features |= set(lit_config.params)\n"
            "config.substitutions.append(('%a', lit_config.params['a']))",
        ),
        "--param",
        "a=true",
        "-Db",
    ),
    "path": alone(suite("RUN: my-opt", files={"bin/my-opt": TOOL}), "--path", "path/bin"),
    "filter": alone(FOUR, "--filter", ":: t[01]", "--filter-out=t0"),
    "xfail-flags": alone(FOUR, "--xfail", "t0.test;xfail-flags :: t1.test", "--xfail-not=t2.test"),
    "shards": alone(FOUR, "--num-shards=2", "--run-shard=2", "--order=lexical", "--time-tests"),
    "show-tests": alone(FOUR, "--show-tests"),
    "lit-opts": alone(FOUR, "--filter=t1", LIT_OPTS="--filter 't[03]' --order=random"),
    "lit-filter": alone(FOUR, LIT_FILTER="t1", LIT_XFAIL="t1.test"),
}
SUITES = SCRIPTS | MARKS | COMMANDS | CONFIGS | RUNS
