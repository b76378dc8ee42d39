"""The grammar of a dialect from outside: what it may extend, how its tables are cached, and its errors."""

import os
import subprocess
import sys

import pytest

PROGRAM = r'''
import sys
from pathlib import Path

import tfopt
from tfopt.ir import OpaqueAttr, OpaqueType
from tfopt.opdefs import Dialect

GRAMMAR = r"""
%extend _custom_op: binary | scope
binary: BINARY use "=>" use ":" type
scope: "toy.scope" region
BINARY.2: /\w+\.(?:add|mul)\b/
%extend non_function_type: "!toy.pair" "<" type "&" type ">" -> pair
%extend typed_attribute: "#toy.twice" "<" INTEGER ">" -> twice
"""
TOY = Dialect("toy", is_open=True, grammar=Path(sys.argv[1]) if sys.argv[1:] else GRAMMAR)
TWIN = Dialect("twin", is_open=True, forms_of=TOY)


@TOY.action
def binary(parser, name, left, right, type):
    return parser.create(name, parser.resolve([left, right], [type, type]), [type])


@TOY.printer("add mul")
@TWIN.printer("add")
def print_binary(printer, op):
    left, right = (printer.values([each]) for each in op.operands)
    printer.write(f" {left} => {right} : {printer.show(op.result.type)}")


@TOY.action
def scope(parser, body):
    return parser.create("toy.scope", regions=[body])


@TOY.action
def pair(parser, first, second):
    return OpaqueType(f"!toy.pair<{first} & {second}>")


@TOY.action
def twice(parser, digits):
    return OpaqueAttr(f"#toy.number<{2 * int(digits)}>")


try:
    print(tfopt.to_text(tfopt.parse(sys.stdin.read())), "lark" in sys.modules)
except tfopt.Error as error:
    print(error)
'''

TEXT = """
func.func @f(%x: !toy.pair<i1&tensor< f32 >>, %y: i8) attributes {a = #toy.twice<21>} {
  %0 = toy.add %y=>%y : i8
  toy.scope {
    %1 = arith.addi %0, %0 : i8
    %2 = twin.add %0=>%1 : i8
    "toy.end"() : () -> ()
  }
  return
}
"""
PRINTED = """module {
  func.func @f(%arg0: !toy.pair<i1 & tensor<f32>>, %arg1: i8) attributes {a = #toy.number<42>} {
    %0 = toy.add %arg1 => %arg1 : i8
    "toy.scope"() ({
      %1 = arith.addi %0, %0 : i8
      %2 = twin.add %0 => %1 : i8
      "toy.end"() : () -> ()
    }) : () -> ()
    return
  }
}
"""


@pytest.fixture
def run(tmp_path):
    def run(text, *arguments):
        home = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "home"))
        command = [sys.executable, "-c", PROGRAM, *arguments]
        done = subprocess.run(command, input=text, capture_output=True, text=True, env=os.environ | home)
        assert done.stderr == ""
        return done.stdout

    return run


@pytest.mark.skipif(sys.platform == "win32", reason="no variable moves its cache folder")
def test_tables_are_cached_and_made_again_if_damaged(run, tmp_path):
    assert run(TEXT) == f"{PRINTED} True\n"
    assert run(TEXT) == f"{PRINTED} False\n"
    (cached,) = tmp_path.rglob("*.tables")
    cached.write_bytes(cached.read_bytes()[:-9])
    assert run(TEXT) == f"{PRINTED} True\n"


def test_a_cache_that_cannot_be_written_does_no_harm(run, tmp_path):
    (tmp_path / "home").write_text("a file, where a folder is wanted")
    assert run(TEXT).startswith(PRINTED)


def test_a_misspelled_op_gets_its_suggestion(run):
    assert run("toy.scop {}").endswith("did you mean 'toy.scope'?\n")


def test_a_wrong_grammar_file_is_named_with_its_own_line(run, tmp_path):
    path = tmp_path / "toy.lark"
    path.write_text("%extend _custom_op: scope\nscope: ) region\n")
    message = run(TEXT, str(path))
    assert message.startswith("cannot read the grammar of dialect 'toy': ")
    assert "line 2" in message
