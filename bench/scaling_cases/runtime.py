"""From TPU clusters to executor graphs: many programs, and programs with many operands."""

from collections.abc import Iterable

from scaling_cases import cases
from scaling_cases.text import DATA, HANDLE, chain, main, op

_TASK = "/job:w/replica:0/task:0/device"
_CPU, _TPU = f"{_TASK}:CPU:0", f"{_TASK}:TPU:0"
_KEY, _STATUS = "tensor<3x!tf_type.string>", "tensor<!tf_type.string>"
_ITERATOR = "tensor<!tf_type.resource>"


def _on_tpus(text: str) -> str:
    devices = f'tf.devices = ["{_CPU}", "{_TPU}", "{_TASK}:TPU_SYSTEM:0"]'
    return f"module attributes {{{devices}, tf.versions = {{producer = 1000 : i32}}}} {{\n{text}\n}}"


def _returning(names: Iterable[str], types: Iterable[str]) -> str:
    listed = ", ".join(names)
    return f"tf_device.return {listed} : {', '.join(types)}" if listed else "tf_device.return"


def _launch(device: str, lines: Iterable[str], results: dict[str, str]) -> str:
    body = "\n".join([*lines, _returning(results, results.values())])
    types = ", ".join(results.values())
    return f'"tf_device.launch"() ({{\n{body}\n}}) {{device = "{device}"}} : () -> ({types})'


def _execute(inputs: list[str], key: str = "%key") -> str:
    types = ", ".join([*[DATA] * len(inputs), _KEY])
    gives = {f"%out#{index}": DATA for index in range(len(inputs))}
    call = f'"tf.TPUExecute"({", ".join([*inputs, key])}) : ({types}) -> ({", ".join(gives.values())})'
    return _launch(_TPU, [f"%out:{len(inputs)} = {call}"], gives)


def _compile(metadata: str = "") -> str:
    compile = op("tf._TPUCompileMlir", [], gives=f"{_STATUS}, {_KEY}", attributes=f'metadata = "{metadata}"')
    return _launch(_CPU, [f"%made:2 = {compile}"], {"%made#0": _STATUS, "%made#1": _KEY})


def _cluster(operands: list[str], number: int) -> tuple[str, str]:
    """A computation, and its function."""
    shardings = ", ".join(['""'] * len(operands))
    attributes = (
        f'func = @f{number}, _replication_info = "c{number}", _xla_compile_device_type = "TPU", '
        'num_cores_per_replica = 1, topology = "", device_assignment = [], step_marker_location = "", '
        f"input_sharding_configuration = [{shardings}], output_sharding_configuration = [], "
        "use_spmd_for_xla_partitioning = false"
    )
    arguments = ", ".join(f"%a{index}: {DATA}" for index in range(len(operands)))
    call = op("tf_device.cluster_func", operands, DATA, "", attributes)
    return call, f"func.func private @f{number}({arguments}) {{\nreturn\n}}"


def many_clusters(size: int) -> str:
    calls, functions = zip(*(_cluster(["%x"], number) for number in range(size // 10)), strict=True)
    return _on_tpus(main(calls, rest="\n".join(functions)))


def one_wide_cluster(size: int) -> str:
    call, function = _cluster([f"%{step}" for step in range(size)], 0)
    return _on_tpus(main([*chain("tf.Sin", size), call], rest=function))


def _variables(count: int) -> str:
    return "".join(f', %v{step}: {HANDLE} {{tf.device = "{_TPU}"}}' for step in range(count))


def _reads(count: int) -> list[str]:
    return [f"%read{step} = {op('tf.ReadVariableOp', [f'%v{step}'], HANDLE)}" for step in range(count)]


def _assign(step: int, value: str) -> str:
    return f'"tf.AssignVariableOp"(%v{step}, {value}) : ({HANDLE}, {DATA}) -> ()'


def programs_between_their_accesses(size: int) -> str:
    count = size // 5
    programs = [f"%new{step} = {_execute([f'%read{step}'])}" for step in range(count)]
    writes = [_assign(step, f"%new{step}") for step in range(count)]
    return main([*_reads(count), *programs, *writes], f", %key: {_KEY}{_variables(count)}")


def one_program_of_many_variables(size: int) -> str:
    count = size // 2
    program = f"%new:{count} = {_execute([f'%read{step}' for step in range(count)])}"
    writes = [_assign(step, f"%new#{step}") for step in range(count)]
    return main([*_reads(count), program, *writes], f", %key: {_KEY}{_variables(count)}")


def _parallel() -> str:
    regions = f"{{\n{_returning(['%x'], [DATA])}\n}}, {{\ntf_device.return\n}}"
    return f'"tf_device.parallel_execute"() ({regions}) : () -> {DATA}'


def late_writes(size: int) -> str:
    steps = range(size // 4)
    writes = [_assign(step, f"%new{step}") for step in steps]
    return main([*(f"%new{step} = {_parallel()}" for step in steps), *writes], _variables(len(steps)))


def copies_in_one_launch(size: int) -> str:
    steps = range(size // 2)
    segments = "operandSegmentSizes = array<i32: 1, 0>"
    copies = [
        f"%copy{step} = {op('tf.TPUCopyWithDynamicShape', [f'%{step}'], attributes=segments)}"
        for step in steps
    ]
    results = {f"%copy{step}": DATA for step in steps}
    return _on_tpus(main([_launch(_CPU, [*chain("tf.Sin", len(steps)), *copies], results)]))


def fed_programs(size: int) -> str:
    lines, one_argument_on_one_core = [], r"\0A\00\20\01"
    for step in range(size // 7):
        lines.append(f"%key{step}:2 = {_compile(one_argument_on_one_core)}")
        lines.append(f"%next{step} = {op('tf.IteratorGetNext', ['%it'], _ITERATOR)}")
        lines.append(_execute([f"%next{step}"], f"%key{step}#1"))
    return main(lines, f', %it: {_ITERATOR} {{tf.device = "{_CPU}"}}')


def _preparations(count: int) -> list[str]:
    return [op("tf.Prepare", ["%none"], _KEY, "", "mini_batch_splits")] * count


def preparations_before_compiles(size: int) -> str:
    return main([*_preparations(size // 4), *[_compile()] * (size // 4)], f", %none: {_KEY}")


def launches_of_preparations(size: int) -> str:
    launches = [_launch(_CPU, _preparations(1), {})] * (size // 6)
    return main([*launches, *[_compile()] * (size // 6)], f", %none: {_KEY}")


def one_launch_of_preparations(size: int) -> str:
    return main([_launch(_CPU, _preparations(size), {}), _compile()], f", %none: {_KEY}")


def _replicate(lines: Iterable[str], replicas: int = 2) -> str:
    return "\n".join([f"tf_device.replicate {{n = {replicas} : i32}} {{", *lines, "}"])


def _effect() -> str:
    return _launch(_TPU, [op("tf.Keep", ["%x"], DATA, "")], {})


def many_replicates(size: int) -> str:
    return main([_replicate([_effect()])] * (size // 10))


def many_replicas(size: int) -> str:
    return main([_replicate([_effect()], size // 5)])


def one_long_replicate(size: int) -> str:
    return main([_replicate([_launch(_TPU, [*chain("tf.Sin", size // 4), _effect()], {})])])


def many_parallel_regions(size: int) -> str:
    regions = ", ".join([f"{{\n{_effect()}\ntf_device.return\n}}"] * (size // 5))
    return main([f'"tf_device.parallel_execute"() ({regions}) : () -> ()'])


def host_computations(size: int) -> str:
    host = f"module {{ func.func @host_func(%a: {DATA}) -> {DATA} {{ return %a : {DATA} }} }}"
    attributes = f'send_key = "s", recv_key = "r", host_mlir_module = "{host}"'
    return main(chain("tf._XlaHostComputeMlir", size // 10, attributes))


def training_loop(size: int) -> str:
    """Each of many carried values is looked up, computed on and updated."""
    steps, group = range(size // 20), '_replication_info = "g"'
    arguments = ", ".join(f"%a{step}: {DATA}" for step in steps)
    types, body = ", ".join([DATA] * len(steps)), []
    for step in steps:
        forward, backward = (f'{group}, _embedding_pipelining = "{way}"' for way in ("forward", "backward"))
        body.append(f"%f{step} = {op('tf.Lookup', [f'%a{step}'], attributes=forward)}")
        body.append(f"%t{step} = {op('tf.Dense', [f'%f{step}'], attributes=group)}")
        body.append(op("tf.Update", [f"%t{step}"], gives="", attributes=backward))
        body.append(f"%n{step} = {op('tf.Sin', [f'%a{step}'])}")
    functions = [
        f"func.func private @step({arguments}) -> ({types}) {{",
        op("tf.TPUReplicateMetadata", [], gives="", attributes=f"{group}, num_replicas = 1"),
        op("tf.TPUCompilationResult", [], gives=_STATUS, attributes='_tpu_compilation_status = "g"'),
        *body,
        f"return {', '.join(f'%n{step}' for step in steps)} : {types}\n}}",
        f"func.func private @goes_on({arguments}) -> {DATA} {{\nreturn %a0 : {DATA}\n}}",
    ]
    attributes = "body = @step, cond = @goes_on, is_stateless = false"
    loop = op("tf.While", [f"%{step}" for step in steps], DATA, types, attributes)
    return main([*chain("tf.Sin", len(steps)), loop], rest="\n".join(functions))


_REPLICATED = [many_replicates, many_replicas, one_long_replicate, many_parallel_regions]
_INPUTS = {
    "tfrt-lower-cluster-to-runtime-ops-tpu": [many_clusters, one_wide_cluster],
    "tfrt-lower-cluster-to-runtime-ops-non-tpu": [many_clusters, one_wide_cluster],
    "tf-tpu-merge-variables-with-execute": [programs_between_their_accesses, one_program_of_many_variables],
    "tf-tpu-parallel-execute-sink-resource-write": [late_writes],
    "tf-extract-tpu-copy-with-dynamic-shape-op": [copies_in_one_launch],
    "tf-tpu-dynamic-layout-pass": [fed_programs],
    "tf-move-tpu-compile-to-front": [fed_programs],
    "tf-dialect-to-executor-v1": _REPLICATED,
    "tf-dialect-to-executor-v2": _REPLICATED,
    "prepare-tpu-computation-for-tf-export": [host_computations],
    "tf-embedding-program-key": [
        preparations_before_compiles,
        launches_of_preparations,
        one_launch_of_preparations,
    ],
    "tf-embedding-sequencing": [training_loop],
    "tf-embedding-pipelining": [training_loop],
}
CASES = cases(_INPUTS)
