"""Layers in a row, with weights of their own or shared ones, and models with many signatures."""

from scaling_cases import cases
from scaling_cases.identity import identity_chain
from scaling_cases.text import DATA, chain, constant, keep, main, op

_HALF = "tensor<bf16>"
_MATRIX = "tensor<2x2xf32>"
_ROW = "tensor<2xf32>"


def bf16_chain(size: int) -> str:
    return main([*chain("tf.Sin", size, first="%h", type=_HALF), keep([size - 1], _HALF)], f", %h: {_HALF}")


def plain_chain(size: int) -> str:
    return main([*chain("tf.Sin", size), keep([size - 1])])


def fake_quant_chain(size: int) -> str:
    lines = [constant("%low", -1.0, DATA), constant("%high", 1.0, DATA), f"%0 = {op('tf.Sin', ['%x'])}"]
    for step in range(1, size):
        lines.append(f"%{step} = {op('tf.FakeQuantWithMinMaxVars', [f'%{step - 1}', '%low', '%high'])}")
    return main([*lines, keep([size - 1])])


def _layers(weights: list[str], constants: list[str]) -> str:
    lines = [*constants, constant("%bias", 0.5, _ROW), f"%0 = {op('tf.Sin', ['%m'], _MATRIX, _MATRIX)}"]
    for step, each in enumerate(weights):
        product = op("tf.MatMul", [f"%{step}", each], _MATRIX, _MATRIX, "transpose_b = false")
        lines.append(f"%product{step} = {product}")
        lines.append(f'%{step + 1} = "tf.AddV2"(%product{step}, %bias) : ({_MATRIX}, {_ROW}) -> {_MATRIX}')
    return main([*lines, keep([len(weights)], _MATRIX)], f", %m: {_MATRIX}")


def own_weights(size: int) -> str:
    names = [f"%w{step}" for step in range(size // 3)]
    return _layers(names, [constant(name, step + 0.5, _MATRIX) for step, name in enumerate(names)])


def shared_weights(size: int) -> str:
    return _layers(["%w"] * (size // 2), [constant("%w", 2.0, _MATRIX)])


def many_signatures(size: int) -> str:
    parameter = f'{DATA} {{tf_saved_model.index_path = ["x"]}}'
    functions = [
        f"func.func @f{step}(%x: {parameter}) -> ({parameter}) attributes {{"
        f'tf.entry_function = {{inputs = "x{step}:0", outputs = "y{step}:0"}}, '
        f'tf_saved_model.exported_names = ["f{step}"]}} {{\nreturn %x : {DATA}\n}}'
        for step in range(size // 4)
    ]
    return "\n".join(["module attributes {tf_saved_model.semantics} {", *functions, "}"])


_INPUTS = {
    "quant-cast-bf16-ops-to-f32": [bf16_chain],
    "quant-convert-tpu-model-to-cpu": [identity_chain],
    "quant-quantize-weights": [own_weights, shared_weights],
    "quant-convert-fake-quant-to-qdq": [fake_quant_chain],
    "tf-to-quant": [fake_quant_chain],
    "quant-prepare-lifting": [own_weights, shared_weights],
    "quant-insert-main-function": [many_signatures],
    "quant-raise-flex-fallback": [plain_chain],
}
CASES = cases(_INPUTS)
