"""From a trained model to one that deploys."""

from scaling_cases import cases
from scaling_cases.text import DATA, HANDLE, INDEX, chain, constant, keep, main, op
from scaling_cases.variables import conditionals_in_a_row, one_wide_conditional, one_wide_loop

MATRIX = "tensor<2x2xf32>"
IMAGE, BLOCKS, FILTER = "tensor<1x2x2x1xf32>", "tensor<4x1x1x1xf32>", "tensor<1x1x1x1xf32>"
ARRAY = "tensor<2x!tf_type.resource>"


def variables(size: int) -> str:
    steps = range(size // 3)
    pair = f"""%v{{0}} = "tf.VarHandleOp"() {{{{container = "", shared_name = "v{{0}}",
  tfopt.value = dense<{{0}}.0> : {DATA}}}}} : () -> {HANDLE}
%{{0}} = "tf.ReadVariableOp"(%v{{0}}) : ({HANDLE}) -> {DATA}"""
    return main([*map(pair.format, steps), keep(steps)])


def _pinned(text: str) -> str:
    pin = (
        '%no:2 = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>'
    )
    return text.replace("tf_executor.graph {", f"tf_executor.graph {{\n{pin}").replace(", %p :", ", %no#0 :")


def pinned_in_a_row(size: int) -> str:
    return _pinned(conditionals_in_a_row(size))


def pinned_side_by_side(size: int) -> str:
    return _pinned(one_wide_conditional(size))


def identities(size: int) -> str:
    return main([*chain("tf.Identity", size), keep([size - 1])])


def calls(size: int) -> str:
    callee = (
        f"func.func private @f(%x: {DATA}) -> {DATA} {{\n%0 = {op('tf.Exp', ['%x'])}\nreturn %0 : {DATA}\n}}"
    )
    return main([*chain("tf.PartitionedCall", size // 2, "f = @f"), keep([size // 2 - 1])], rest=callee)


def _layers(count: int, first: str, layer: str, type: str) -> list[str]:
    """The layer computes `%{0}` from `{1}`."""
    return [*(layer.format(n, f"%{n - 1}" if n else first) for n in range(count)), keep([count - 1], type)]


def scaled_products(size: int) -> str:
    """All share their weights."""
    layer = f"""%m{{0}} = "tf.MatMul"({{1}}, %w) : ({MATRIX}, {MATRIX}) -> {MATRIX}
%s{{0}} = "tf.Mul"(%m{{0}}, %c) : ({MATRIX}, {DATA}) -> {MATRIX}
%{{0}} = "tf.AddV2"(%s{{0}}, %c) : ({MATRIX}, {DATA}) -> {MATRIX}"""
    constants = [constant("%w", 0.5, MATRIX), constant("%c", 3.0, DATA)]
    return main([*constants, *_layers(size // 10, "%a", layer, MATRIX)], f", %a: {MATRIX}")


def dilations(size: int) -> str:
    others = "tensor<2xi32>, tensor<2x2xi32>"
    layer = f"""%s{{0}} = "tf.SpaceToBatchND"({{1}}, %rates, %none) : ({IMAGE}, {others}) -> {BLOCKS}
%c{{0}} = "tf.Conv2D"(%s{{0}}, %w) {{{{padding = "VALID", strides = [1, 1, 1, 1]}}}}
  : ({BLOCKS}, {FILTER}) -> {BLOCKS}
%{{0}} = "tf.BatchToSpaceND"(%c{{0}}, %rates, %none) : ({BLOCKS}, {others}) -> {IMAGE}"""
    constants = [constant("%rates", 2, "tensor<2xi32>"), constant("%none", 0, "tensor<2x2xi32>")]
    return main([*constants, *_layers(size // 10, "%a", layer, IMAGE)], f", %a: {IMAGE}, %w: {FILTER}")


def unrolled_array(size: int) -> str:
    new = f'%h, %flow = "tf.TensorArrayV3"(%i) {{dtype = f32}} : ({INDEX}) -> ({ARRAY}, {DATA})'
    write = (
        f'%{{0}} = "tf.TensorArrayWriteV3"(%h, %i, %x, {{1}}) : ({ARRAY}, {INDEX}, {DATA}, {DATA}) -> {DATA}'
    )
    return main([new, *_layers(size // 4, "%flow", write, DATA)[:-1]])


def loops_in_a_row(size: int) -> str:
    layer = f"""%{{0}} = "tf.WhileRegion"({{1}}) ({{{{
^bb0(%a: {DATA}): "tf.Yield"(%p) : (tensor<i1>) -> ()
}}}}, {{{{
^bb0(%a: {DATA}): %b = "tf.Erfc"(%a) : ({DATA}) -> {DATA}
"tf.Yield"(%b) : ({DATA}) -> ()
}}}}) {{{{is_stateless = false, shape_invariant}}}} : ({DATA}) -> {DATA}"""
    return main(_layers(size // 40, "%x", layer, DATA))


CASES = cases(
    {
        "tf-freeze": [variables],
        "tf-fold-switches": [pinned_in_a_row, pinned_side_by_side],
        "tf-inline-for-inference": [calls, one_wide_loop],
        "tf-strip-for-inference": [identities],
        "tf-fold-for-inference": [identities, loops_in_a_row],
        "tf-fold-batch-norms": [scaled_products],
        "tf-fold-dilations": [dilations],
        "tf-tensor-arrays-to-lists": [unrolled_array],
        "tf-prepare-for-converters": [loops_in_a_row],
        "tf-optimize-for-inference": [variables, scaled_products],
    }
)
