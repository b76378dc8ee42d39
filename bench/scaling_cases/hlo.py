"""Long runs of HLO ops, of shape computations, and of calls of modules."""

from scaling_cases import cases
from scaling_cases.text import DATA, chain, keep, main


def mhlo_chain(size: int) -> str:
    return main([*chain("mhlo.reshape", size), keep([size - 1])])


def stablehlo_chain(size: int) -> str:
    return main([*chain("stablehlo.negate", size), keep([size - 1])])


def true_assumptions(size: int) -> str:
    lines = ["%true = shape.const_witness true", f"%0 = mhlo.negate %x : {DATA}"]
    for step in range(size // 3):
        body = f"%y = mhlo.negate %{step} : {DATA} shape.assuming_yield %y : {DATA}"
        lines.append(f"%{step + 1} = shape.assuming %true -> ({DATA}) {{ {body} }}")
    return main([*lines, keep([size // 3])])


def module_calls(size: int) -> str:
    module = f"func.func @main(%x: {DATA}) -> {DATA} {{ return %x : {DATA} }}"
    return main(chain("tf.XlaCallModule", size // 10, f'Sout = [], version = 9, module = "{module}"'))


_INPUTS = {
    "hlo-legalize-to-stablehlo": [mhlo_chain],
    "stablehlo-legalize-to-hlo": [stablehlo_chain],
    "tf-xla-callmodule-op-to-stablehlo-pass": [module_calls],
    "canonicalize": [mhlo_chain, true_assumptions],
}
CASES = cases(_INPUTS)
