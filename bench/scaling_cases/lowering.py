"""Lowerings, fusions and layout, on long chains, on wide ops and on values with many users."""

from scaling_cases import cases
from scaling_cases.text import chain, constant, keep, main, op

_BATCH = "tensor<2x2x2xf32>"
_MATRIX = "tensor<2x2xf32>"
_IMAGE = "tensor<2x2x2x2xf32>"
_CHANNELS = "tensor<2xf32>"
_ORDER = "tensor<4xi32>"
_DATASET = "tensor<!tf_type.variant>"
_ARGUMENTS = f", %batch: {_BATCH}, %matrix: {_MATRIX}, %image: {_IMAGE}, %channels: {_CHANNELS}"


def _repeated(count: int, first: str, type: str, *steps: str, before: str = "", more: str = "") -> str:
    """Each step is the text of an op, with `IN` for the result of the step before."""
    lines = [before]
    for number, step in enumerate(steps * count):
        lines.append(f"%{number} = {step.replace('IN', f'%{number - 1}' if number else first)}")
    return main([*lines, keep([count * len(steps) - 1], type)], _ARGUMENTS + more)


def _bias(type: str) -> str:
    return f'"tf.BiasAdd"(IN, %channels) : ({type}, {_CHANNELS}) -> {type}'


def _transpose(x: str, order: str) -> str:
    return f'"tf.Transpose"({x}, {order}) : ({_IMAGE}, {_ORDER}) -> {_IMAGE}'


def _orders() -> str:
    return "\n".join([constant("%there", [0, 3, 1, 2], _ORDER), constant("%back", [0, 2, 3, 1], _ORDER)])


def reciprocals(size: int) -> str:
    return main([*chain("tf.Inv", size // 4), keep([size // 4 - 1])])


def wide_sum(size: int) -> str:
    return main([f"%0 = {op('tf.AddN', ['%x'] * size)}", keep([0])])


def dequantizations(size: int) -> str:
    step = '"tf.Dequantize"(%q, IN, %x) : (tensor<!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<f32>'
    return _repeated(size // 8, "%x", "tensor<f32>", step, more=", %q: tensor<!tf_type.qint8>")


def einsums(size: int) -> str:
    step = op("tf.Einsum", ["IN", "%batch"], _BATCH, _BATCH, 'equation = "bki,bjk->bij"')
    return _repeated(size // 8, "%batch", _BATCH, step)


def batched_products(size: int) -> str:
    return _repeated(size // 16, "%batch", _BATCH, op("tf.BatchMatMulV2", ["IN", "%batch"], _BATCH, _BATCH))


def wide_product(size: int) -> str:
    type = f"tensor<{size // 4}x2x2xf32>"
    return main(
        [f"%0 = {op('tf.BatchMatMulV2', ['%a', '%a'], type, type)}", keep([0], type)], f", %a: {type}"
    )


def users_of_one_broadcast(size: int) -> str:
    broadcast = f'%wide = "tf.BroadcastTo"(%x, %shape) : (tensor<f32>, tensor<2xi32>) -> {_MATRIX}'
    before = f"{constant('%shape', 2, 'tensor<2xi32>')}\n{broadcast}"
    return _repeated(size, "%matrix", _MATRIX, op("tf.Sub", ["IN", "%wide"], _MATRIX, _MATRIX), before=before)


def dense_layers(size: int) -> str:
    product, relu = (
        op("tf.MatMul", ["IN", "%matrix"], _MATRIX, _MATRIX),
        op("tf.Relu", ["IN"], _MATRIX, _MATRIX),
    )
    return _repeated(size // 3, "%matrix", _MATRIX, product, _bias(_MATRIX), relu)


def batch_norms(size: int) -> str:
    types = f"({_IMAGE}{f', {_CHANNELS}' * 4}) -> ({_IMAGE}{f', {_CHANNELS}' * 5})"
    lines, last = [], "%image"
    for step in range(size // 2):
        lines.append(
            f'%n{step}:6 = "tf.FusedBatchNormV3"({last}{", %channels" * 4}) {{is_training = false}} : {types}'
        )
        lines.append(f"%{step} = {op('tf.Relu', [f'%n{step}#0'], _IMAGE, _IMAGE)}")
        last = f"%{step}"
    return main([*lines, keep([size // 2 - 1], _IMAGE)], _ARGUMENTS)


def mapped_batches(size: int) -> str:
    items = "output_shapes = [#tf_type.shape<>], output_types = [f32]"
    mapped = op("tf.MapDataset", ["IN"], _DATASET, _DATASET, f"f = @main, {items}")
    batched = (
        f'"tf.BatchDatasetV2"(IN, %n, %p) {{{items}}} : ({_DATASET}, tensor<i64>, tensor<i1>) -> {_DATASET}'
    )
    return _repeated(size // 2, "%d", _DATASET, mapped, batched, more=f", %d: {_DATASET}, %n: tensor<i64>")


def biased_images(size: int) -> str:
    return _repeated(size // 6, "%image", _IMAGE, _bias(_IMAGE), op("tf.Tanh", ["IN"], _IMAGE, _IMAGE))


def chain_between_transposes(size: int) -> str:
    first, last = (
        f"%first = {_transpose('%image', '%there')}",
        f"%{size} = {_transpose(f'%{size - 1}', '%back')}",
    )
    steps = chain("tf.Tanh", size, first="%first", type=_IMAGE)
    return main([_orders(), first, *steps, last, keep([size], _IMAGE)], _ARGUMENTS)


def transposes_that_disagree(size: int) -> str:
    shared = f"%shared = {op('tf.Tanh', ['%image'], _IMAGE, _IMAGE)}"
    users = [f"%{step} = {_transpose('%shared', '%there' if step else '%back')}" for step in range(size)]
    return main([_orders(), shared, *users, keep(range(size), _IMAGE)], _ARGUMENTS)


_INPUTS = {
    "test-tf-lower-tf": [reciprocals, wide_sum],
    "tf-lower-quantized": [dequantizations],
    "tf-einsum": [einsums],
    "tf-batch-matmul-to-tf-einsum": [batched_products],
    "tf-unroll-batch-matmul": [batched_products, wide_product],
    "tf-broadcast-fold": [users_of_one_broadcast],
    "tf-fused-kernel-matcher": [dense_layers],
    "tf-gpu-op-fusion": [batch_norms],
    "tf-data-optimization": [mapped_batches],
    "tf-layout-optimization{force-data-format=NCHW}": [biased_images],
    "tf-move-transposes": [chain_between_transposes, transposes_that_disagree],
    "tf-move-transposes{direction=end}": [chain_between_transposes],
}
CASES = cases(_INPUTS)
