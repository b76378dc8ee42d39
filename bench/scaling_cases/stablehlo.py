"""The way to StableHLO: long chains, many inputs, variables, lists and loops, and many ops that stay."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import tfopt
from scaling_cases import Case, cases
from scaling_cases.text import DATA, HANDLE, INDEX, chain, constant, op

LIST = f"tensor<!tf_type.variant<{DATA}>>"
SHAPE = "tensor<0xi32>"


def _returning(lines: Iterable[str], last: int) -> str:
    body = "\n".join(lines)
    return f"func.func @main(%x: {DATA}, %i: {INDEX}) -> {DATA} {{\n{body}\nreturn %{last} : {DATA}\n}}"


def _steps(count: int, step: Callable[[int, str], str], *first: str) -> str:
    """`step` gets its number and the result of the one before."""
    lines = (step(index, f"%{index - 1}" if index else "%x") for index in range(count))
    return _returning([*first, *lines], count - 1)


def activations(size: int) -> str:
    return _returning(chain("tf.Tanh", size), size - 1)


def placeholders(size: int) -> str:
    def step(index: int, last: str) -> str:
        fed = op("tf.Placeholder", [], attributes=f'name = "p{index}"')
        return f"%p{index} = {fed}\n%{index} = {op('tf.Mul', [last, f'%p{index}'])}"

    return _steps(size // 2, step)


def written_variables(size: int) -> str:
    def step(index: int, last: str) -> str:
        names = f'container = "", shared_name = "v{index}"'
        return f"""%v{index} = "tf.VarHandleOp"() {{{names}}} : () -> {HANDLE}
"tf.AssignAddVariableOp"(%v{index}, {last}) : ({HANDLE}, {DATA}) -> ()
%{index} = "tf.ReadVariableOp"(%v{index}) : ({HANDLE}) -> {DATA}"""

    return _steps(size // 5, step)


def lists(size: int) -> str:
    def step(index: int, last: str) -> str:
        return f"""%l{index} = "tf.TensorListReserve"(%shape, %two) : ({SHAPE}, {INDEX}) -> {LIST}
%m{index} = "tf.TensorListSetItem"(%l{index}, %i, {last}) : ({LIST}, {INDEX}, {DATA}) -> {LIST}
%{index} = "tf.TensorListGetItem"(%m{index}, %i, %shape) : ({LIST}, {INDEX}, {SHAPE}) -> {DATA}"""

    return _steps(size // 20, step, constant("%shape", "", SHAPE), constant("%two", 2, INDEX))


def loops(size: int) -> str:
    def step(index: int, last: str) -> str:
        return f"""%{index} = "tf.WhileRegion"({last}) ({{
^bb0(%a: {DATA}):
%more = {op("tf.Less", ["%a", "%x"], gives="tensor<i1>")}
"tf.Yield"(%more) : (tensor<i1>) -> ()
}}, {{
^bb0(%a: {DATA}):
%next = {op("tf.Exp", ["%a"])}
"tf.Yield"(%next) : ({DATA}) -> ()
}}) {{is_stateless = true}} : ({DATA}) -> {DATA}"""

    return _steps(size // 5, step)


def unknown_ops(size: int) -> str:
    return _returning(chain("tf.Unknown", size), size - 1)


def _refusing(text: str) -> Callable[[], None]:
    module = tfopt.parse(text)

    def convert() -> None:
        with suppress(tfopt.Error):
            tfopt.run_pipeline(module, "tf-to-stablehlo")

    return convert


CASES = [
    *cases({"tf-to-stablehlo": [activations, placeholders, written_variables, lists, loops]}),
    Case(unknown_ops, "tf-to-stablehlo", _refusing),
]
