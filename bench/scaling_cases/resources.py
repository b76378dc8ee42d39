"""Variables, control flow and collections, on one variable or on many."""

from scaling_cases import Case
from scaling_cases.text import DATA, HANDLE, INDEX, cluster, main

LIST = f"tensor<!tf_type.variant<{DATA}>>"
ANY_HANDLE = "tensor<!tf_type.resource>"


def _update(step: int, handle: str) -> str:
    return f"""%old{step} = "tf.ReadVariableOp"({handle}) : ({HANDLE}) -> {DATA}
%new{step} = "tf.AddV2"(%old{step}, %x) : ({DATA}, {DATA}) -> {DATA}
"tf.AssignVariableOp"({handle}, %new{step}) : ({HANDLE}, {DATA}) -> ()"""


def one_variable(size: int) -> str:
    return main(cluster([_update(step, "%v") for step in range(size // 3)]), f", %v: {HANDLE}")


def many_variables(size: int) -> str:
    steps = range(size // 3)
    return main(
        cluster([_update(step, f"%v{step}") for step in steps]),
        "".join(f", %v{step}: {HANDLE}" for step in steps),
    )


def region_branches(size: int) -> str:
    end = '"tf.Yield"() : () -> ()'
    branches = [
        f'"tf.IfRegion"(%p) ({{\n{_update(step, "%v")}\n{end}}}, {{{end}}}) {{is_stateless = false}}'
        " : (tensor<i1>) -> ()"
        for step in range(size // 6)
    ]
    return main(cluster(branches), f", %v: {HANDLE}")


def functional_branches(size: int) -> str:
    attributes = "{then_branch = @f, else_branch = @f, is_stateless = true}"
    lines = [f'"tf.If"(%p, %x) {attributes} : (tensor<i1>, {DATA}) -> ()'] * size
    return main(lines, rest=f"func.func private @f({DATA})")


_CAPACITY = f'%n = "tf.Const"() {{value = dense<8> : {INDEX}}} : () -> {INDEX}'


def pushes(size: int) -> str:
    stack = f'%s = "tf.StackV2"(%n) {{elem_type = f32}} : ({INDEX}) -> {ANY_HANDLE}'
    return main(
        [_CAPACITY, stack, *[f'"tf.StackPushV2"(%s, %x) : ({ANY_HANDLE}, {DATA}) -> {DATA}'] * (size // 4)]
    )


def array_reads(size: int) -> str:
    attributes = "{dtype = f32, element_shape = #tf_type.shape<>}"
    array = f'%a:2 = "tf.TensorArrayV3"(%n) {attributes} : ({INDEX}) -> ({ANY_HANDLE}, {DATA})'
    read = f'"tf.TensorArrayReadV3"(%a#0, %i, %a#1) : ({ANY_HANDLE}, {INDEX}, {DATA}) -> {DATA}'
    return main([_CAPACITY, array, *[read] * (size // 4)])


def list_chain(size: int) -> str:
    first = f'%l0 = "tf.EmptyTensorList"(%shape, %n) : (tensor<0xi32>, {INDEX}) -> {LIST}'
    rest = [
        f'%l{step + 1} = "tf.TensorListPushBack"(%l{step}, %x) : ({LIST}, {DATA}) -> {LIST}'
        for step in range(size // 4)
    ]
    return main([_CAPACITY, first, *rest], ", %shape: tensor<0xi32>")


CASES = [
    *(
        Case(generate, "tf-resource-op-lifting")
        for generate in (one_variable, many_variables, region_branches)
    ),
    Case(functional_branches, "tf-functional-control-flow-to-regions,tf-region-control-flow-to-functional"),
    Case(region_branches, "tf-region-control-flow-to-functional"),
    Case(pushes, "tf-stack-ops-decomposition"),
    Case(array_reads, "tf-tensor-array-ops-decomposition"),
    Case(list_chain, "tf-tensor-list-ops-decomposition"),
    Case(list_chain, "tfl-lower-static-tensor-list"),
]
