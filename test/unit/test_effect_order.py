"""What the side-effect analysis promises on any input: enough edges, and no recursion along chains."""

import sys
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

import tfopt
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.resource_aliases import AliasAnalysis
from tfopt.analysis.side_effects import SideEffects

VAR = "tensor<!tf_type.resource>"
DEEP = sys.getrecursionlimit() + 100

ACCESSES = st.lists(st.tuples(st.sampled_from(["a", "b", "c", "any"]), st.booleans()), max_size=14)


def access_text(index, handle, is_write):
    if is_write:
        return f'"tf.AssignVariableOp"(%{handle}, %x) : ({VAR}, tensor<f32>) -> ()'
    return f'%read{index} = "tf.ReadVariableOp"(%{handle}) : ({VAR}) -> tensor<f32>'


def conflict(first, second):
    (handle, is_write), (other, other_is_write) = first, second
    return (is_write or other_is_write) and (handle == other or "any" in (handle, other))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(ACCESSES)
def test_accesses_that_conflict_are_ordered_and_only_those_get_edges(accesses):
    body = "\n".join(access_text(index, *access) for index, access in enumerate(accesses))
    module = tfopt.parse(f"""
        func.func @f(%a: {VAR}, %b: {VAR}, %c: {VAR}, %x: tensor<f32>) {{
          %any = "tf.Find"() {{is_stateless = true}} : () -> {VAR}
          {body}
          return
        }}""")
    function = module.body.first
    order = Ordering(SideEffects(module), function)
    access_of = dict(zip(function.body.ops()[1:-1], accesses, strict=True))
    earlier = {}
    for op, access in access_of.items():
        direct = order.predecessors(op)
        assert all(conflict(access_of[each], access) and op in order.successors(each) for each in direct)
        earlier[op] = set(direct).union(*(earlier[each] for each in direct))
    for first, second in combinations(access_of, 2):
        assert first in earlier[second] or not conflict(access_of[first], access_of[second])


def test_a_long_chain_of_calls_is_followed_to_its_end():
    def function(index, body):
        return f"func.func @f{index}(%a: {VAR}) -> {VAR} {{\n{body} : ({VAR}) -> {VAR}\nreturn %r : {VAR} }}"

    callers = [function(index, f"%r = func.call @f{index + 1}(%a)") for index in range(DEEP)]
    last = function(DEEP, '"tf.Anything"() : () -> ()\n%r = "tf.Identity"(%a)')
    module = tfopt.parse("\n".join([*callers, last]))
    first = module.body.first
    call, effects = first.body.first, SideEffects(module)
    aliases = effects.aliases.of(first)
    assert aliases.ids(call.result) == aliases.ids(first.body.arguments[0])
    assert [access.is_write for access in effects.accesses(call)] == [True]


def test_a_long_chain_of_identities_keeps_the_id():
    chain = "\n".join(f'%{index + 1} = "tf.Identity"(%{index}) : ({VAR}) -> {VAR}' for index in range(DEEP))
    module = tfopt.parse(f"func.func @f(%0: {VAR}) -> {VAR} {{\n{chain}\nreturn %{DEEP} : {VAR}\n}}")
    function = module.body.first
    aliases = AliasAnalysis(module).of(function)
    assert len(aliases.aliases(function.body.arguments[0])) == DEEP + 1
