"""The library leaves Python's recursion limit alone, yet copes with deep IR; modules copy; errors pickle."""

import copy
import pickle
import subprocess
import sys

import pytest

import tfopt
from tfopt.ir import Failure
from tfopt.ir.nesting import room_to_recurse

DEEP = """
import copy, sys
import tfopt
from tfopt.ir.cloning import clone

limit = sys.getrecursionlimit()
module = tfopt.parse("module {" * 1000 + "}" * 1000)
tfopt.verify(module)
tfopt.run_pipeline(module, "canonicalize,cse,symbol-dce")
assert len(module.walk()) == len(module.walk(post_order=True)) == 1000
assert tfopt.to_text(module) == tfopt.to_text(clone(module)) == tfopt.to_text(copy.deepcopy(module))
assert tfopt.to_text(module, generic=True).count("builtin.module") == 1000
module.body.first.erase()
assert module.walk() == [module]

nested = "[" * 990 + "]" * 990
assert str(tfopt.parse(f"module attributes {{tf.a = {nested}}} {{}}").attr("tf.a")) == nested
assert sys.getrecursionlimit() == limit
"""


def test_each_entry_point_takes_the_deepest_ir():
    subprocess.run([sys.executable, "-c", DEEP], check=True)


def test_the_limit_comes_back_after_an_error_and_after_overlapping_calls():
    limit = sys.getrecursionlimit()
    with pytest.raises(tfopt.Diagnostic):
        tfopt.parse("module {")
    first, second = room_to_recurse(), room_to_recurse()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert sys.getrecursionlimit() >= 20_000
    second.__exit__(None, None, None)
    assert sys.getrecursionlimit() == limit


def test_walk_keeps_the_order_of_regions_and_blocks():
    regions = '{"tf.C"() : () -> () ^next: "tf.D"() : () -> ()}, {}, {"tf.E"() : () -> ()}'
    inner = f'"tf.B"() ({regions}) : () -> ()'
    module = tfopt.parse(f'"tf.A"() : () -> () {inner} "tf.F"() : () -> ()')
    assert "".join(op.name[-1] for op in module.regions[0].walk()) == "ABCDEF"
    assert "".join(op.name[-1] for op in module.regions[0].walk(post_order=True)) == "ACDEBF"


def test_deepcopy_of_a_long_chain():
    lines = [f'%{n + 1} = "tf.A"(%{n}) : (i1) -> i1' for n in range(100_000)]
    module = tfopt.parse("\n".join(["func.func @f(%0: i1) {", *lines, "return }"]))
    twin = copy.deepcopy(module)
    ops, twins = module.walk("tf.A"), twin.walk("tf.A")
    assert len(twins) == 100_000
    assert set(ops).isdisjoint(twins)
    assert [op.operands[0].op for op in twins[1:]] == twins[:-1]


def test_deepcopy_of_an_inner_op_leaves_the_original_alone_and_keeps_the_order_of_uses():
    module = tfopt.parse('func.func @f(%x: i1) { "tf.A"(%x) : (i1) -> () "tf.B"(%x) : (i1) -> () return }')
    first, second = module.walk("tf.A", "tf.B")
    second.move_before(first)
    twin, twin_module = copy.deepcopy((first, module))
    assert twin_module.contains(twin)
    assert first.operands[0].users() == [second, first]
    assert twin.operands[0].users() == [twin.previous, twin]
    assert tfopt.to_text(twin_module) == tfopt.to_text(module)


def test_errors_pickle():
    with pytest.raises(tfopt.Diagnostic) as caught:
        tfopt.parse('%0 = "tf.A"() : () -> i1\n%0 = "tf.A"() : () -> i1', "twice.mlir")
    twin = pickle.loads(pickle.dumps(caught.value))
    assert twin.location is caught.value.location
    assert (str(twin), len(twin.notes)) == (str(caught.value), 1)
    assert str(pickle.loads(pickle.dumps(Failure()))) == str(Failure())
