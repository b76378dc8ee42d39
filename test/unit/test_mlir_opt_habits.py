"""What users of mlir-opt expect of the command. The printing flags are in test/lit/cli."""

import json

import pytest

from tfopt.cli import opt, translate
from tfopt.errors import suggestion

FUNCTION = "func.func @f(%x: i32) -> i32 {\n  %0 = arith.addi %x, %x : i32\n  return %x : i32\n}\n"
INVALID = "func.func @f(%x: i32) -> i64 {\n  return %x : i32\n}\n"
PLUGIN = """
from tfopt import Option, Pass

def nag(op, *, level):
    for _ in range(3):
        op.warn(f"level {level!r}")
    op.remark("by the way")

def fail(op):
    raise op.error("failed").note(op.where, "because")

PASSES = [Pass("nag", nag, "", Option("level", 0.5, "")), Pass("fail", fail, "", on="func.func")]
"""
GRAPH = """func.func @{0}() {{
  tf_executor.graph {{
    %0 = tf_executor.island wraps "tf.NoOp"() : () -> () loc("in_{0}")
    tf_executor.fetch
  }}
  return
}}
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Gives the status, stdout and stderr of a run on a text."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "plugin.py").write_text(PLUGIN)

    def run(text, *flags, command=opt.command):
        (tmp_path / "in.mlir").write_bytes(text.encode())
        return command.status_of(["in.mlir", *flags]), *capfd.readouterr()

    return run


def test_flags_come_from_files(run, tmp_path):
    (tmp_path / "outer").write_bytes(b'\xef\xbb\xbf-p "func.func(cse, cse)" \\\r\n@inner\r\n')
    (tmp_path / "inner").write_text("-dump-pass-pipeline")
    _, out, err = run(FUNCTION, "@outer")
    assert "addi" not in out
    assert err == "Pass Manager with 1 passes:\nbuiltin.module(\n  func.func(\n    cse,\n    cse\n  )\n)\n\n"
    (tmp_path / "inner").write_text("@outer")
    assert "recursive expansion of 'outer'" in run(FUNCTION, "@outer")[2]
    (tmp_path / "inner").write_text("'-cse")
    assert "cannot read the flags in 'inner': no closing quotation" in run(FUNCTION, "@outer")[2]


@pytest.mark.parametrize("flag", ["-cse", "-canonicalize", "-p=func.func(cse)"])
def test_passes_run_on_a_function_with_no_module(run, flag):
    printed = "func.func @f(%arg0: i32) -> i32 {\n  return %arg0 : i32\n}\n\n"
    assert run(FUNCTION, "-no-implicit-module", flag) == (0, printed, "")


def test_with_no_module_there_is_one_op_and_no_pass_for_modules(run):
    assert "single top-level operation, found: 0" in run("", "-no-implicit-module")[2]
    assert "can't run 'tf-shape-inference'" in run(FUNCTION, "-no-implicit-module", "-tf-shape-inference")[2]
    assert run("module {}", "-no-implicit-module", "-tf-shape-inference")[1] == "module {\n}\n\n"


def test_invalid_input_may_be_let_through(run):
    unverified = "-mlir-very-unsafe-disable-verifier-on-parsing"
    assert '"func.return"' in run(INVALID, unverified)[1]
    assert "  return %arg0" in run(INVALID, unverified, "-mlir-print-assume-verified")[1]
    assert (
        '"arith.constant"'
        in run('"arith.constant"() : () -> ()', unverified, "-mlir-print-assume-verified")[1]
    )


def test_diagnostics_get_the_notes_that_are_asked_for(run):
    note = 'note: see current operation: "func.return"(%arg0) : (i32) -> ()'
    assert note in run(INVALID, "-mlir-print-op-on-diagnostic")[2]
    assert "note" not in run(INVALID)[2]
    failing = FUNCTION, "-load-pass-plugin=plugin.py", "-fail"
    assert 'plugin.py", line 10, in fail' in run(*failing, "-mlir-print-stacktrace-on-diagnostic")[2]
    assert "because" not in run(*failing, "-mlir-disable-diagnostic-notes")[2]


@pytest.mark.parametrize(("level", "counts"), [("errors", [0, 0]), ("warnings", [1, 0]), ("remarks", [1, 1])])
def test_a_warning_is_shown_once_if_at_all(run, level, counts):
    flags = "-load-pass-plugin=plugin.py", "-nag=level=1e-3", f"-mlir-diagnostic-verbosity-level={level}"
    err = run(FUNCTION, *flags)[2]
    assert [err.count("warning: level 0.001"), err.count("remark")] == counts


def test_a_float_option_takes_only_numbers(run):
    assert "takes a number, not 'high'" in run(FUNCTION, "-load-pass-plugin=plugin.py", "-nag=level=high")[2]


def test_reproducers_hold_the_whole_run_or_the_last_pass(run, tmp_path):
    flags = "-mlir-generate-reproducer=all", "-mlir-pass-pipeline-crash-reproducer=last"
    run(
        FUNCTION,
        "-load-pass-plugin=plugin.py",
        "-cse",
        "-fail",
        *flags,
        "-mlir-pass-pipeline-local-reproducer",
    )
    whole, last = (tmp_path / "all").read_text(), (tmp_path / "last").read_text()
    assert "addi" in whole and '"builtin.module(cse,func.func(fail))"' in whole
    assert "addi" not in last and '"builtin.module(func.func(fail))"' in last
    assert "error: failed" in run(last, "-load-pass-plugin=plugin.py", "-run-reproducer")[2]


def test_timing_as_json(run):
    report = json.loads(
        run(FUNCTION, "-mlir-timing", "-mlir-output-format=json", "-mlir-timing-display=list")[2]
    )
    seconds = [row["wall"]["duration"] for row in report[:-1]]
    assert seconds == sorted(seconds, reverse=True) and report[-1]["name"] == "Total"


def test_a_flag_with_no_meaning_here_says_why(run):
    assert "reads and writes no bytecode" in run(FUNCTION, "-emit-bytecode")[2]


@pytest.mark.parametrize(
    "header",
    [
        "// -----// IR Dump After CSE (cse) //----- //",
        "2024-05-01 10:00:00.1: I tensorflow/bridge.cc:12] // -----// IR Dump Before X (x) //----- //",
        "I0501 10:00:00.123 42 log.cc:7] // -----// IR Dump After X ('func.func' operation: @f) //----- //\r",
        "[worker 0] INFO: // *** IR Dump After Canonicalizer ***",
        "2024-05-01T10:00:00Z *** IR Dump After Canonicalizer ***",
        "stderr // -----// IR Dump After CSE (cse) //----- //",
    ],
)
def test_a_dump_from_a_log_reads_as_it_is(run, header):
    clean = run(FUNCTION)
    assert run(f"{header}\n{FUNCTION}") == clean
    assert run(f"{header}\n{FUNCTION}" * 2, "-split-input-file")[1].count(clean[1]) == 2
    assert "in.mlir:3:3: error" in run(f"{header}\n{INVALID}")[2]


@pytest.mark.parametrize("line", ["{", "%x : i32", "@g()"])
def test_ir_in_front_of_a_header_is_kept(run, line):
    text = FUNCTION + "func.func private @g()\n"
    assert run(text.replace(f"{line}\n", f"{line} // -----// IR Dump After X //----- //\n")) == run(text)


def test_the_entry_function_is_named(run, tmp_path):
    text, flag = GRAPH.format("main") + GRAPH.format("serve"), "-tf-export-entry-function=serve"
    exported = run(text, "-mlir-to-graphdef", flag, command=translate.command)[1]
    assert run(text, flag, "-o=graph.pbtxt")[0] == 0
    for graph in (exported, (tmp_path / "graph.pbtxt").read_text()):
        nodes, library = graph.split("library {")
        assert "in_serve" in nodes and "in_main" in library
    assert "no function 'serv'; did you mean 'serve'?" in run(text, flag[:-1], "-o=graph.pb")[2]
    assert "is for writing MLIR text as a GraphDef" in run(text, flag)[2]
    assert "-tf-export-entry-function names another" in run(GRAPH.format("serve"), "-o=graph.pb")[2]


@pytest.mark.parametrize(
    ("word", "is_close"),
    [
        ("mlir-print-ir-aftre", True),
        ("print-ir-after", True),
        ("mlir-print-stats", False),
        ("mlir-ir", False),
    ],
)
def test_only_a_close_name_is_suggested(word, is_close):
    assert bool(suggestion(word, ["mlir-print-ir-after"])) == is_close
