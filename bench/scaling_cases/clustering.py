"""The first half of the TPU bridge, on one large computation and on many small ones."""

from collections.abc import Callable

from scaling_cases import cases
from scaling_cases.text import DATA, HANDLE, chain, cluster, constant, main, op, versioned

_HOST = '_xla_outside_compilation = "0"'
_DYNAMIC = "tensor<?xf32>"


def _on_one_host(text: str) -> str:
    return f'module attributes {{tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]}} {{\n{text}\n}}'


def _member(name: object) -> str:
    return f'_replication_info = "c{name}", _xla_compile_device_type = "TPU"'


def _metadata(attributes: str) -> str:
    return op("tf.TPUReplicateMetadata", [], gives="", attributes=f"{attributes}, num_replicas = 2")


def one_computation(size: int) -> str:
    """Each member has a replicated input of its own, and a user outside."""
    lines = [_metadata(_member(0))]
    for step in range(size // 3):
        lines.append(f"%in{step} = {op('tf.TPUReplicatedInput', ['%x', '%x'])}")
        lines.append(f"%{step} = {op('tf.Sin', [f'%in{step}'], attributes=_member(0))}")
        lines.append(op("tf.TPUReplicatedOutput", [f"%{step}"], gives=f"{DATA}, {DATA}"))
    return main(lines)


def interleaved_computations(size: int) -> str:
    """All start before the first one ends."""
    steps = range(size // 3)
    firsts = [f"%{step} = {op('tf.Sin', ['%x'], attributes=_member(step))}" for step in steps]
    lasts = [op("tf.Cos", [f"%{step}"], attributes=_member(step)) for step in steps]
    return main([*(_metadata(_member(step)) for step in steps), *firsts, *lasts])


def _graph(size: int, computations: int) -> str:
    """Computations as the bridge receives them. In each, every fourth op runs on the host."""
    lines, ends = ["tf_executor.graph {"], []
    for name in range(computations):
        member = f'_tpu_replicate = "c{name}"'
        metadata = _metadata(f"{member}, num_cores_per_replica = 1")
        lines.append(f"%m{name} = tf_executor.island wraps {metadata}")
        inputs = op("tf.TPUReplicatedInput", ["%x", "%x"])
        lines.append(f"%v{name}_0, %c{name}_0 = tf_executor.island wraps {inputs}")
        length = size // 2 // computations - 3
        for step in range(length):
            attributes = f"{member}, {_HOST}" if step % 4 == 1 else member
            sine = op("tf.Sin", [f"%v{name}_{step}"], attributes=attributes)
            lines.append(f"%v{name}_{step + 1}, %c{name}_{step + 1} = tf_executor.island wraps {sine}")
        outputs = op("tf.TPUReplicatedOutput", [f"%v{name}_{length}"], gives=f"{DATA}, {DATA}")
        lines.append(f"%out{name}:3 = tf_executor.island wraps {outputs}")
        ends.append(f"%out{name}#0")
    keep = f"%kept = tf_executor.island wraps {op('tf.Keep', ends, gives='')}"
    text = main([*lines, keep, "tf_executor.fetch %kept : !tf_executor.control", "}"])
    return versioned(text).replace("{tf.versions", f"{{tf.devices = {_two_tpus()}, tf.versions", 1)


def _two_tpus() -> str:
    names = ("CPU:0", "TPU:0", "TPU:1", "TPU_SYSTEM:0")
    return "[" + ", ".join(f'"/job:a/replica:0/task:0/device:{name}"' for name in names) + "]"


def graph_of_one_computation(size: int) -> str:
    return _graph(size, 1)


def graph_of_many_computations(size: int) -> str:
    return _graph(size, max(size // 20, 1))


def _placed(size: int, device: Callable[[int], object]) -> str:
    lines = enumerate(chain("tf.Sin", size))
    return main(line.replace("{}", f'{{device = "d{device(step)}"}}') for step, line in lines)


def one_device(size: int) -> str:
    return _placed(size, lambda _: 0)


def alternating_devices(size: int) -> str:
    return _placed(size, lambda step: step % 2)


def a_device_for_each_op(size: int) -> str:
    return _placed(size, lambda step: step)


def many_clusters(size: int) -> str:
    """All share an argument and a constant. Each has marked ops at the head, in the middle and last."""
    body = [
        f"%a = {op('tf.Mul', ['%x', '%one'], attributes=_HOST)}",
        f"%b = {op('tf.AddV2', ['%a', '%one'])}",
        f"%c = {op('tf.Sin', ['%b'], attributes=_HOST)}",
        f"%d = {op('tf.AddV2', ['%c', '%one'])}",
        op("tf.Cos", ["%d"], attributes=_HOST),
    ]
    return _on_one_host(main([constant("%one", 1.0, DATA), *cluster(body) * (size // 7)]))


def alternating_with_host(size: int) -> str:
    lines = enumerate(chain("tf.Sin", size))
    marked = [line.replace("{}", f"{{{_HOST}}}") if step % 2 else line for step, line in lines]
    return _on_one_host(main(cluster(marked)))


def all_on_host(size: int) -> str:
    return _on_one_host(main(cluster(chain("tf.Sin", size, _HOST))))


def dynamic_chain_on_host(size: int) -> str:
    lines = [
        *chain("tf.Sin", size, _HOST, "%y", _DYNAMIC),
        op("tf.Cos", [f"%{size - 1}"], _DYNAMIC, _DYNAMIC),
    ]
    return _on_one_host(main(cluster(lines), f", %y: {_DYNAMIC}"))


def _conditional(step: int, operand: str, attributes: str) -> list[str]:
    return [
        f'%{step} = "tf.IfRegion"(%p) ({{',
        f"%y = {op('tf.Sin', [operand], attributes=attributes)}",
        op("tf.Yield", ["%y"], gives=""),
        "}, {",
        op("tf.Yield", [operand], gives=""),
        f"}}) {{is_stateless = true}} : (tensor<i1>) -> {DATA}",
    ]


def conditionals_on_one_value(size: int) -> str:
    lines = [line for step in range(size // 4) for line in _conditional(step, "%first", _HOST)]
    return _on_one_host(main(cluster([f"%first = {op('tf.Cos', ['%x'])}", *lines])))


def chain_of_conditionals(size: int) -> str:
    steps = range(size // 4)
    return main(
        cluster(line for step in steps for line in _conditional(step, f"%{step - 1}" if step else "%x", ""))
    )


def many_variables(size: int) -> str:
    """A replicated computation that writes each of many variables, and reads every other one."""
    steps = range(size // 3)
    reads = [f"%read{step}" for step in steps[::2]]
    lines = [f"%read{step} = {op('tf.ReadVariableOp', [f'%v{step}'], HANDLE)}" for step in steps[::2]]
    types = ", ".join([DATA] * len(steps))
    lines.append(f"%new:{len(steps)} = {op('tf_device.cluster_func', reads, DATA, types, 'func = @f')}")
    lines += [f'"tf.AssignVariableOp"(%v{step}, %new#{step}) : ({HANDLE}, {DATA}) -> ()' for step in steps]
    parameters = ", ".join(f"{read}: {DATA}" for read in reads)
    returned = ", ".join(["%read0"] * len(steps))
    function = f"func.func @f({parameters}) -> ({types}) {{\nreturn {returned} : {types}\n}}"
    arguments = "".join(f', %v{step}: {HANDLE} {{tf.device = "/device:CPU:0"}}' for step in steps)
    return main(["tf_device.replicate {n = 2 : i32} {", *lines, "}"], arguments, function)


_GRAPHS = [graph_of_one_computation, graph_of_many_computations]
_INPUTS = {
    "tf-replicated-clustering-bridge-v2": _GRAPHS,
    "tf-tpu-validate-inputs": _GRAPHS,
    "tf-tpu-cluster-formation": [one_computation, interleaved_computations],
    "tf-device-cluster-formation": [one_device, alternating_devices, a_device_for_each_op],
    "tf-merge-control-flow": [chain_of_conditionals],
    "tf-mark-ops-for-outside-compilation": [many_clusters, all_on_host],
    "tf-extract-head-tail-outside-compilation": [many_clusters, all_on_host],
    "tf-extract-outside-compilation": [
        many_clusters,
        alternating_with_host,
        dynamic_chain_on_host,
        conditionals_on_one_value,
    ],
    "tf-device-constant-sinking": [many_clusters],
    "tf-device-cluster-outlining": [many_clusters, all_on_host],
    "tf-hoist-broadcast-read": [many_variables],
    "tf-hoist-replicate-invariant-resource-writes": [many_variables],
    "tf-tpu-resource-read-for-write": [many_variables],
    "tf-device-mark-input-output-aliases": [many_variables],
}
CASES = cases(_INPUTS)
