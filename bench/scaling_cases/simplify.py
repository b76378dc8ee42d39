"""Folding, rewriting, inlining and shape inference, on long chains and on values with many users."""

from scaling_cases import cases
from scaling_cases.identity import identity_chain, identity_fan
from scaling_cases.resources import ANY_HANDLE, LIST
from scaling_cases.text import DATA, HANDLE, INDEX, chain, constant, keep, main, op, versioned

_UNRANKED = "tensor<*xf32>"
_NO_SIZES = "tensor<0xi32>"


def constant_chain(size: int) -> str:
    first = constant("%one", 1.0, DATA)
    operands = ["%one", *(f"%{step}" for step in range(size - 1))]
    sums = [f"%{step} = {op('tf.AddV2', [each, '%one'])}" for step, each in enumerate(operands)]
    return versioned(main([first, *sums, keep([size - 1])]))


def unranked_chain(size: int) -> str:
    first = f"%loose = {op('tf.Cast', ['%x'], gives=_UNRANKED)}"
    steps = chain("tf.Sin", size, first="%loose", type=_UNRANKED)
    return versioned(main([first, *steps, keep([size - 1], _UNRANKED)]))


def _reads_of_cast(size: int) -> list[str]:
    reads = [f"%{step} = {op('tf.ReadVariableOp', ['%any'], ANY_HANDLE)}" for step in range(size)]
    return [f"%any = {op('tf.Cast', ['%v'], HANDLE, ANY_HANDLE)}", *reads, keep(range(size))]


def reads_of_one_cast(size: int) -> str:
    return main(_reads_of_cast(size), f", %v: {HANDLE}")


def reads_and_another_user(size: int) -> str:
    return main([*_reads_of_cast(size), op("tf.Keep", ["%any"], ANY_HANDLE, "")], f", %v: {HANDLE}")


def items_of_one_list(size: int) -> str:
    first = f'%list = "tf.TensorListFromTensor"(%all, %shape) : (tensor<4xf32>, {_NO_SIZES}) -> {LIST}'
    item = f'"tf.TensorListGetItem"(%list, %i, %shape) : ({LIST}, {INDEX}, {_NO_SIZES}) -> {DATA}'
    items = [f"%{step} = {item}" for step in range(size)]
    return main([first, *items, keep(range(size))], f", %all: tensor<4xf32>, %shape: {_NO_SIZES}")


def _callee(name: str) -> str:
    body = f"%0 = {op('tf.Sin', ['%x'])}\nreturn %0 : {DATA}"
    return f"func.func private @{name}(%x: {DATA}) -> {DATA} {{\n{body}\n}}\n"


def calls_of_one_function(size: int) -> str:
    calls = chain("tf.PartitionedCall", size, "f = @f")
    return versioned(main([*calls, keep([size - 1])], rest=_callee("f")))


def calls_of_many_functions(size: int) -> str:
    steps = range(size // 4)
    calls = [f"%{step} = {op('tf.PartitionedCall', ['%x'], attributes=f'f = @f{step}')}" for step in steps]
    return versioned(main([*calls, keep(steps)], rest="".join(_callee(f"f{step}") for step in steps)))


def chain_of_calls(size: int) -> str:
    """Each function uses a constant of its own and calls the next."""
    depth = size // 10
    links = [
        f"func.func private @f{step}(%x: {DATA}) -> {DATA} {{\n{constant('%c', step + 0.5, DATA)}\n"
        f"%0 = {op('tf.Atan2', ['%x', '%c'])}\n"
        f"%1 = call @f{step + 1}(%0) : ({DATA}) -> {DATA}\nreturn %1 : {DATA}\n}}\n"
        for step in range(depth)
    ]
    call = f"%0 = call @f0(%x) : ({DATA}) -> {DATA}"
    return main([call, keep([0])], rest="".join(links) + _callee(f"f{depth}"))


def calls_of_several_blocks(size: int) -> str:
    callee = f"""func.func private @f(%x: {DATA}, %c: i1) -> {DATA} {{
      cf.cond_br %c, ^changed, ^same
    ^changed:
      %0 = {op("tf.Sin", ["%x"])}
      return %0 : {DATA}
    ^same:
      return %x : {DATA}
    }}\n"""
    count = size // 10
    operands = ["%x", *(f"%{step}" for step in range(count - 1))]
    calls = [f"%{step} = call @f({x}, %c) : ({DATA}, i1) -> {DATA}" for step, x in enumerate(operands)]
    return main([*calls, keep([count - 1])], ", %c: i1", rest=callee)


def branches_in_many_functions(size: int) -> str:
    branch = op("tf.If", ["%x", "%x"], attributes="then_branch = @f, else_branch = @f, is_stateless = true")
    functions = (
        f"func.func @g{step}(%x: {DATA}) -> {DATA} {{\n%0 = {branch}\nreturn %0 : {DATA}\n}}\n"
        for step in range(size // 10)
    )
    return main([], rest=_callee("f") + "".join(functions))


def unused_functions(size: int) -> str:
    return main([], rest="".join(_callee(f"f{step}") for step in range(size // 3)))


def passthroughs(size: int) -> str:
    module = _callee("main").replace("private ", "").replace('"', '\\"').replace("\n", " ")
    return main(chain("tf.MlirPassthroughOp", size // 4, f'mlir_module = "{module}"'))


_INPUTS = {
    "canonicalize": [constant_chain, reads_of_one_cast, reads_and_another_user, items_of_one_list],
    "cse": [identity_chain, identity_fan, reads_of_one_cast],
    "symbol-dce": [unused_functions],
    "inline": [calls_of_one_function, calls_of_many_functions, chain_of_calls, calls_of_several_blocks],
    "func.func(tf-functional-control-flow-to-cfg)": [branches_in_many_functions],
    "inline{inlining-threshold=100}": [calls_of_one_function],
    "tf-shape-inference": [unranked_chain, constant_chain, calls_of_one_function, calls_of_many_functions],
    "tf-optimize": [constant_chain],
    "tf-materialize-passthrough-op": [passthroughs],
}
CASES = cases(_INPUTS)
