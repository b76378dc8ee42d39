"""Long runs of constants, control flow, calls, dialects and devices."""

from scaling_cases import cases
from scaling_cases.text import DATA, chain, constant, keep, main, op

_FLAG = "tensor<i1>"


def constant_chain(size: int) -> str:
    return main([constant("%c", 1.0, DATA), *chain("tf.Neg", size, first="%c"), keep([size - 1])])


def _if_region(step: int, value: str) -> str:
    branch = f"{{ {op('tf.Yield', [value], gives='')} }}"
    return f'%{step} = "tf.IfRegion"(%p) ({branch}, {branch}) {{is_stateless = false}} : ({_FLAG}) -> {DATA}'


def regions_sharing_a_constant(size: int) -> str:
    steps = range(size // 3)
    return main([constant("%c", 1.0, DATA), *[_if_region(step, "%c") for step in steps], keep(steps)])


def conditionals(size: int) -> str:
    attributes = "{then_branch = @f, else_branch = @f, is_stateless = false}"
    lines = [f'"tf.If"(%p, %x) {attributes} : ({_FLAG}, {DATA}) -> ()'] * (size // 4)
    return main(lines, rest=f"func.func private @f({DATA})")


def functions_with_a_conditional(size: int) -> str:
    function = conditionals(4).partition("func.func private")[0]
    copies = [function.replace("@main", f"@main{step}") for step in range(size // 4)]
    return "".join([*copies, conditionals(4)])


def calls_of_one_function(size: int) -> str:
    callee = f"func.func private @f(%a: {DATA}) -> {DATA} {{ return %a : {DATA} }}"
    return main([*chain("func.call", size, "callee = @f"), keep([size - 1])], rest=callee)


def alternating_dialects(size: int) -> str:
    return main([f"%{step} = {op('arith.negf' if step % 2 else 'tf.Neg', ['%x'])}" for step in range(size)])


def remote_chain(size: int) -> str:
    device = 'device = "/job:worker/task:1"'
    return main([f"%c = {op('tf.Source', [], attributes=device)}", *chain("tf.Neg", size, device, "%c")])


def constant_for_many_devices(size: int) -> str:
    devices = [f'device = "/device:GPU:{step}"' for step in range(size)]
    return main([constant("%c", 1.0, DATA), *[op("tf.Keep", ["%c"], DATA, "", each) for each in devices]])


def integer_offsets(size: int) -> str:
    lines = ["%one = arith.constant 1 : i32", "%0 = arith.addi %n, %one : i32"]
    lines += [f"%{step + 1} = arith.addi %{step}, %one : i32" for step in range(size)]
    return main([*lines, keep([size], "i32")], ", %n: i32")


_INPUTS = {
    "sccp": [constant_chain, calls_of_one_function, regions_sharing_a_constant],
    "mhlo-sink-constants-to-control-flow": [regions_sharing_a_constant],
    "tf-remove-unused-arguments": [calls_of_one_function],
    "tf-remove-unused-while-results": [constant_chain],
    "tf-functional-control-flow-to-cfg": [conditionals, functions_with_a_conditional],
    "convert-tf-control-flow-to-scf": [regions_sharing_a_constant],
    "tf-order-by-dialect": [alternating_dialects],
    "tf-group-by-dialect": [alternating_dialects],
    "tf-simple-device-assignment": [constant_chain],
    "constant-op-device-assignment": [constant_for_many_devices],
    "cluster-tf-ops-by-host": [remote_chain],
    "canonicalize": [integer_offsets],
}
CASES = cases(_INPUTS)
