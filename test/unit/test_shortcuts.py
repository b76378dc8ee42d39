"""What is skipped for speed changes no result, and hides no fault."""

import pytest

import tfopt
from tfopt.ir.locations import Source
from tfopt.passes.definition import Rewired
from tfopt.passes.families import builtin_passes
from tfopt.syntax.parser import Parser

T = "tensor<f32>"


def function(name, body, header=f"(%x: {T}) -> {T}"):
    return f"func.func {name}{header} {{\n{body}\n}}\n"


def unary(result, name, operand, type=T):
    return f'{result} = "tf.{name}"({operand}) : ({T}) -> {type}\n'


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (
            function("@g", unary("%0", "Sin", "%1") + unary("%1", "Sin", "%x") + f"return %0 : {T}"),
            "dominate",
        ),
        (function("@g", unary("%0", "Sin", "%x", "tensor<i32>") + f"return %x : {T}"), "'tf.Sin' op"),
        (function("@g", "return"), "has 0 operands"),
        (
            function("@g", unary("%0", "Sin", "%x") + '"func.return"(%0, %0) : (' + f"{T}, {T}) -> ()"),
            "2 operands",
        ),
        (function("@g", f"%0 = call @h(%x) : ({T}) -> {T}\nreturn %0 : {T}"), "'h'"),
        (function("@f", f"return %x : {T}"), "redefinition"),
    ],
)
def test_a_function_like_a_valid_one_is_still_verified(second, message):
    with pytest.raises(tfopt.Diagnostic, match=message):
        tfopt.parse(function("@f", f"return %x : {T}") + second)


def test_a_rewired_user_that_became_invalid_is_found():
    def prune(module):
        (identity,) = module.walk("tf.Identity")
        users = identity.users()
        identity.replace_with(identity.operands)
        return Rewired(users)

    copy = unary("%0", "Identity", "%x", "tensor<*xf32>") + "return %0 : tensor<*xf32>"
    module = tfopt.parse(function("@f", copy, f"(%x: {T}) -> tensor<*xf32>"))
    with pytest.raises(tfopt.Diagnostic, match="return operand"):
        tfopt.run_pipeline(module, "prune", passes=[tfopt.Pass("prune", prune, "Prune")])


CONSTANT = f'%c = "tf.Const"() {{value = dense<2.0> : {T}}} : () -> {T}\n'
USE = f'%1 = "tf.Atan2"(%0, %c) : ({T}, {T}) -> {T}\n'
SINE = unary("%0", "Sin", "%x")


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        (CONSTANT + SINE + USE, False),
        (SINE + CONSTANT + USE, True),
        (CONSTANT + CONSTANT.replace("%c", "%d") + SINE + USE, True),
        (CONSTANT + SINE + USE + unary("%dead", "Cos", "%x"), True),
    ],
    ids=["nothing", "hoisting", "merging", "erasing"],
)
def test_canonicalize_says_whether_it_edited(lines, changes):
    module = tfopt.parse(function("@f", f"{lines}return %1 : {T}"))
    assert builtin_passes()["canonicalize"].load()(module) is changes


def test_an_evaluation_is_reused_only_for_the_same_attributes_types_and_operands():
    cases = [
        ("[1, 2]", "", "i32", [1, 3]),
        ("[1, 2]", "{reverse = true}", "i32", [3, 2]),
        ("[1, 2]", "", "f32", [1.0, 3.0]),
        ("[1, 5]", "", "i32", [1, 6]),
    ]
    for values, attributes, element, expected in cases * 2:
        given, taken = "tensor<2xi32>", f"tensor<2x{element}>"
        body = f"""%c = "tf.Const"() {{value = dense<{values}> : {given}}} : () -> {given}
        %axis = "tf.Const"() {{value = dense<0> : tensor<i32>}} : () -> tensor<i32>
        %0 = "tf.Cumsum"(%c, %axis) {attributes} : ({given}, tensor<i32>) -> {given}
        %1 = "tf.Cast"(%0) : ({given}) -> {taken}
        return %1 : {taken}"""
        module = tfopt.parse(function("@f", body, f"() -> {taken}"))
        tfopt.run_pipeline(module, "canonicalize")
        folded = tfopt.constant_of(module.body.first.body.terminator.operands[0])
        assert (str(folded.type), list(folded.values())) == (taken, expected)


@pytest.mark.parametrize(
    "attributes",
    [
        "<{value = dense<[1, -2]> : tensor<2xi32>}>",
        '<{value = dense<1.5e+01> : tensor<2xf32>}> {device = "}> {"}',
        "<{value = dense<1> : tensor<2xi32>}> {value = dense<2> : tensor<2xi32>}",
        "<{value = dense<1> : tensor<2xi32>}> {a} {b}",
        "<{value = dense<1> : tensor<2xi32>}> {a} // b",
        "<{value = dense<[1, 2, 3]> : tensor<2xi32>}>",
        "<{value = dense<[1, 2> : tensor<2xi32>}>",
        "<{value = dense<1.5> : tensor<2xi32>}>",
    ],
)
@pytest.mark.parametrize("name", ["tf.Const", "tf.Unknown"])
def test_a_small_constant_is_read_as_the_grammar_reads_it(name, attributes):
    text = function("@f", f'%0 = "{name}"() {attributes} : () -> tensor<2xi32>\nreturn %x : {T}')

    def read(fast):
        try:
            return Parser(Source("in.mlir", text.encode()), fast=fast).parse().walk(name)[0].signature
        except tfopt.Diagnostic as error:
            return str(error)

    assert read(fast=True) == read(fast=False)


def test_a_long_chain_of_calls_is_inlined_whole_and_in_order():
    depth = 50
    links = [
        function(
            f"private @f{step}" if step else "@f0",
            CONSTANT.replace("2.0", f"{step}.5")
            + f'%0 = "tf.Atan2"(%x, %c) : ({T}, {T}) -> {T}\n'
            + f"%1 = call @f{step + 1}(%0) : ({T}) -> {T}\nreturn %1 : {T}",
        )
        for step in range(depth)
    ]
    module = tfopt.parse("".join(links) + function(f"private @f{depth}", f"return %x : {T}"))
    tfopt.run_pipeline(module, "inline")
    (only,) = module.body
    (value,), constants = only.body.terminator.operands, []
    while value.op is not None:
        value, constant = value.op.operands
        constants.append(tfopt.constant_of(constant).splat_value())
    assert constants == [step + 0.5 for step in reversed(range(depth))]
