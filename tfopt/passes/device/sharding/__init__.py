"""Give every input and output of each `tf_device.cluster_func` a sharding.

    func.func @f(%x) {                                   func.func @f(%x {mhlo.sharding = "S"}) {
      "tf.XlaSharding"(%x) {_XlaSharding = "S"}    =>    and input_sharding_configuration = ["S"] on the call

A partitioned input or output decides first; then a search through the callee; then an aliased result or
argument. The rest are replicated under SPMD, and else on core 0. If what is found does not suit SPMD, or has
more dimensions than its tensor, SPMD is turned off and the searches count for nothing.
"""

from collections.abc import Iterable, Sequence

from tfopt.analysis.calls import defined_callee
from tfopt.dialects.tf_device import CLUSTER_FUNC
from tfopt.ir import FALSE, ArrayAttr, DictAttr, IntegerAttr, Operation, StringAttr, Type, functions, report
from tfopt.ir.symbols import SymbolTables
from tfopt.passes.device.sharding import strings
from tfopt.passes.device.sharding.search import (
    Found,
    Search,
    from_partitioned_input,
    from_partitioned_output,
    returned_values,
)

_SPMD = "use_spmd_for_xla_partitioning"


def run(module: Operation) -> bool:
    symbols = SymbolTables()
    searches: dict[int, Search] = {}
    calls = module.walk(CLUSTER_FUNC)
    for call in calls:
        cores = call.integer("num_cores_per_replica")
        if cores is None:
            raise call.op_error("requires attribute 'num_cores_per_replica'")
        callee = _checked_callee(call, symbols)
        type = functions.type_of(callee)
        if cores not in searches:
            searches[cores] = Search(call, cores, symbols)
        search = searches[cores]
        search.call = call
        inputs, outputs = _identify(call, callee, search)
        if _needs_fallback(call, [*inputs, *outputs], [*type.inputs, *type.results]):
            call.set_attr(_SPMD, FALSE)
            inputs, outputs = _identify(call, callee, None)
        functions.set_argument_attributes(callee, _marked(functions.argument_attributes(callee), inputs))
        functions.set_result_attributes(callee, _marked(functions.result_attributes(callee), outputs))
        call.set_attr("input_sharding_configuration", ArrayAttr.of_strings(each.data for each in inputs))
        call.set_attr("output_sharding_configuration", ArrayAttr.of_strings(each.data for each in outputs))
    return bool(calls)


def _checked_callee(call: Operation, symbols: SymbolTables) -> Operation:
    callee = defined_callee(call, symbols)
    if callee is None:
        raise call.op_error("needs a callee with a body to identify shardings")
    counts = len(callee.body.arguments), len(returned_values(callee)), len(functions.type_of(callee).results)
    if counts != (len(call.operands), len(call.results), len(call.results)):
        raise call.op_error(
            "needs a callee with one return, and as many arguments and results as it has itself"
        )
    return callee


def _identify(call: Operation, callee: Operation, search: Search | None) -> tuple[list[Found], list[Found]]:
    inputs = [
        from_partitioned_input(operand) or (search.forward(argument) if search else None)
        for operand, argument in zip(call.operands, callee.body.arguments, strict=True)
    ]
    outputs = [
        from_partitioned_output(result) or (search.backward(returned) if search else None)
        for result, returned in zip(call.results, returned_values(callee), strict=True)
    ]
    for index, input in enumerate(inputs):
        alias = functions.argument_attr(callee, index, "tf.aliasing_output")
        if isinstance(alias, IntegerAttr) and 0 <= alias.value < len(outputs):
            output = outputs[alias.value]
            if input and output and not input.agrees_with(output):
                message = f"is aliased to retval#{alias.value} but their sharding configurations don't match."
                raise call.op_error(f"arg#{index} {message}")
            inputs[index] = outputs[alias.value] = input or output
    default = Found(b"" if call.flag(_SPMD) else strings.on_core(0), call)
    return [each or default for each in inputs], [each or default for each in outputs]


def _needs_fallback(call: Operation, shardings: Sequence[Found], types: Sequence[Type]) -> bool:
    decoded = [found.decoded() for found in shardings]
    if call.flag(_SPMD) and any(each and each.kind == strings.MAXIMAL for each in decoded):
        return True
    for found, sharding, type in zip(shardings, decoded, types, strict=True):
        if sharding and type.rank is not None and sharding.tiled_rank > type.rank:
            if found.is_partition:
                excess = f"sharded in {sharding.tiled_rank - type.rank} extra dimension(s)"
                tensor = f"tensor of type '{type}' (rank={type.rank})"
                report(found.op.error(f"{tensor} {excess} by: {_spell(sharding)}"))
            return True
    return False


def _spell(sharding: strings.Sharding) -> str:
    fields = [f"tile_assignment_dimensions: {size}" for size in sharding.dimensions]
    fields += [f"tile_assignment_devices: {device}" for device in sharding.devices]
    return "\n".join(["type: OTHER", *fields])


def _marked(attributes: Iterable[DictAttr], shardings: Iterable[Found]) -> list[DictAttr]:
    pairs = zip(attributes, shardings, strict=True)
    return [each | {"mhlo.sharding": StringAttr(found.data)} for each, found in pairs]
