"""Replication and placement, where many ops look through one long chain of identities."""

from scaling_cases import cases
from scaling_cases.text import DATA, HANDLE, chain, main, op

_REFERENCE = "tensor<!tf_type.f32ref>"
_KEY = "tensor<3x!tf_type.string>"
_VARIABLE = f", %v: {HANDLE}"


def _replicated(lines: list[str]) -> list[str]:
    devices = 'devices = {TPU_REPLICATED_CORE_0 = ["a", "b"]}'
    return [f"tf_device.replicate(%v as %packed: {HANDLE}) {{n = 2 : i32, {devices}}} {{", *lines, "}"]


def invariant_chain(size: int) -> str:
    return main(_replicated(chain("tf.Sin", size)), _VARIABLE)


def _aliases_and_reads(size: int) -> list[str]:
    steps = range(size // 3)
    reads = [f"%read{step} = {op('tf.ReadVariableOp', [f'%{step}'], HANDLE)}" for step in steps]
    return [*chain("tf.Identity", len(steps), first="%packed", type=HANDLE), *reads]


def shapes_of_reads(size: int) -> str:
    lines = []
    for step in range(size // 2):
        lines.append(f"%read{step} = {op('tf.ReadVariableOp', ['%packed'], HANDLE)}")
        lines.append(op("tf.Shape", [f"%read{step}"], gives="tensor<0xi32>"))
    return main(_replicated(lines), _VARIABLE)


def reads_before_a_program(size: int) -> str:
    program = [op("tf.TPUExecute", ["%key"], _KEY, ""), "tf_device.return"]
    launch = ['"tf_device.launch"() ({', *program, '}) {device = "d"} : () -> ()']
    return main(_replicated([*_aliases_and_reads(size), *launch]), f"{_VARIABLE}, %key: {_KEY}")


def _computation(operands: list[str]) -> tuple[str, str]:
    """A TPU computation, and its function."""
    arguments = ", ".join(f"%a{index}: {DATA}" for index in range(len(operands)))
    call = op("tf_device.cluster_func", operands, DATA, "", "func = @f, num_cores_per_replica = 2")
    return call, f"func.func private @f({arguments}) {{\nreturn\n}}"


def one_wide_computation(size: int) -> str:
    reads = [f"%read{step}" for step in range(size // 3)]
    call, function = _computation(reads)
    return main(_replicated([*_aliases_and_reads(size), call]), _VARIABLE, function)


def parameters_along_a_chain(size: int) -> str:
    call, function = _computation([f"%{step}" for step in range(size)])
    return main(_replicated([*chain("tf.Identity", size), call]), _VARIABLE, function)


def calls_of_one_computation(size: int) -> str:
    call, _ = _computation(["%x"])
    body = "\n".join(chain("tf.Identity", size // 2))
    return main([call] * (size // 2), rest=f"func.func private @f(%x: {DATA}) {{\n{body}\nreturn\n}}")


def placed_handle(size: int) -> str:
    return main(chain("tf.Identity", size, first="%v", type=HANDLE), f'{_VARIABLE} {{tf.device = "A"}}')


def placed_value(size: int) -> str:
    islands = [
        line.replace(" = ", f", %done{step} = tf_executor.island wraps ", 1)
        for step, line in enumerate(chain("tf.Identity", size, first="%y"))
    ]
    graph = ["tf_executor.graph {", *islands, "tf_executor.fetch", "}"]
    return main(graph, f', %y: {DATA} {{tf.device = "/device:TPU:0"}}')


def read_references(size: int) -> str:
    attributes = 'container = "", shared_name = "v", shape = #tf_type.shape<>'
    variable = f"%ref = {op('tf.VariableV2', [], gives=_REFERENCE, attributes=attributes)}"
    return main([variable, *[op("tf.Identity", ["%ref"], _REFERENCE)] * size])


_INPUTS = {
    "tf-readonly-references-to-resources": [read_references],
    "tf-annotate-parameter-replication": [parameters_along_a_chain],
    "tf-replicate-invariant-op-hoisting": [invariant_chain, shapes_of_reads],
    "tf-resource-device-inference": [placed_handle],
    "tf-tpu-colocate-composite-resource-ops": [reads_before_a_program],
    "tf-tpu-device-propagation": [placed_value],
    "tf-tpu-sharding-identification": [
        one_wide_computation,
        parameters_along_a_chain,
        calls_of_one_computation,
    ],
}
CASES = cases(_INPUTS)
