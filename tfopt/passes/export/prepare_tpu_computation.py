"""Spell a TPU function's shardings and host transfers as TensorFlow's graph compiler reads them.

    func.func @f(%x {mhlo.sharding = "S"}) {             func.func @f(%x) {
      "tf._XlaHostComputeMlir"(%x)                =>       %0 = "tf.XlaSharding"(%x) {sharding = "S"}
    }                                                      "tf.XlaHostCompute"(%0) {send_key = ...}

The host's code becomes a function for shape inference, and the keys of single transfers get their suffixes.
Each op that talks to the host, or holds or calls one that does, names the one before it in its region. On the
way, constants fold and dead ops go.
"""

from tfopt.dialects.tf.node_names import Names, name_in_location
from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.dialects.tf.xla_checks import host_function
from tfopt.ir import (
    STRING,
    Builder,
    DictAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    functions,
    to_attribute,
)
from tfopt.ir.block import ops_in
from tfopt.ir.symbols import SymbolTables, nearest_module, users_by_symbol
from tfopt.ir.traversal import post_order
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

_SHARDING = "mhlo.sharding"
_KEY_SUFFIXES = {"tf.XlaSendToHost": "_dtoh_0", "tf.XlaRecvFromHost": "_htod_0"}
_TRANSFERS = (*_KEY_SUFFIXES, "tf.XlaHostCompute")
_MAY_COMMUNICATE = (
    *_TRANSFERS,
    *PARTITIONED_CALLS,
    *("tf.IfRegion", "tf.WhileRegion", "tf.CaseRegion", "tf.XlaCallModule", "tf.LegacyCall"),
)


def run(module: Operation) -> bool:
    for function in module.body:
        if function.name == "func.func":
            _shard_arguments(function)
    _rewrite_host_computations(module)
    for op in module.walk(*_KEY_SUFFIXES):
        op.set_attr("key", op.string("key", "") + _KEY_SUFFIXES[op.name])
    _chain_tokens(module)
    return True


def _shard_arguments(function: Operation) -> None:
    attributes = functions.argument_attributes(function)
    shardings = {index: each.get(_SHARDING) for index, each in enumerate(attributes)}
    builder = None if functions.is_declaration(function) else Builder.at_start(function.body, function.where)
    for index, sharding in shardings.items():
        if isinstance(sharding, StringAttr):
            attributes[index] = attributes[index].without(_SHARDING)
            if sharding.value and builder:
                argument = function.body.arguments[index]
                settings = {"sharding": sharding, "_XlaSharding": sharding}
                sharded = builder.value("tf.XlaSharding", [argument], argument.type, settings)
                argument.replace_uses(sharded)
                sharded.op.set_operand(0, argument)
    functions.set_argument_attributes(function, attributes)


def _rewrite_host_computations(module: Operation) -> None:
    rules, symbols = RuleSet(), SymbolTables()

    @rules.on("tf._XlaHostComputeMlir")
    def to_host_compute(op: Operation, rewriter: Rewriter) -> Outcome:
        if op.flag("manual_sharding"):
            return None
        shapes = [ShapeAttr(type.shape) for type in op.result_types]
        settings = {"ancestors": [], "key": "", "cost_estimate_ns": 1000000, "tpu_core": 0, "shapes": shapes}
        attributes = op.attributes.only("send_key", "recv_key") | {
            key: to_attribute(value) for key, value in settings.items()
        }
        if op.string("host_mlir_module"):
            attributes |= {"shape_inference_graph": _add_host_function(op, symbols)}
        return rewriter.op("tf.XlaHostCompute", op.operands, op.result_types, attributes).results

    if not apply_greedily(module, rules):
        raise module.error("failed to apply tf export preparation patterns")


def _add_host_function(op: Operation, symbols: SymbolTables) -> SymbolRefAttr:
    """Copy the host's code into the module, between a receive and a send."""
    enclosing, module = op.enclosing("func.func"), nearest_module(op)
    function = host_function(op)
    if enclosing is None or module is None or len(function.regions[0].blocks) != 1:
        raise op.op_error("must be in a function, and have a 'host_func' of one block")
    name = symbols.of(module).append(function)
    function.move_after(enclosing)

    def transfer(key: str) -> DictAttr:
        device = {"device_ordinal": to_attribute(0), "device_type": StringAttr("TPU")}
        return DictAttr({"key": op.attributes[key], **device})

    start, last = Builder.at_start(function.body, function.where), function.body.terminator
    program = start.value("tf._XlaCompileMlirPlaceholderProgramKey", (), TensorType([3], STRING))
    receive = start.op("tf._XlaRecvAtHost", [program], op.operand_types, transfer("send_key"))
    for argument, received in zip(function.body.arguments, receive.results, strict=True):
        argument.replace_uses(received)
    end = Builder.before(last, function.where)
    end.op("tf._XlaSendFromHost", [*last.operands, program], (), transfer("recv_key"))
    return SymbolRefAttr(name)


def _chain_tokens(module: Operation) -> None:
    users = users_by_symbol(module)

    def reached_through(op: Operation) -> list[Operation]:
        parent = op.parent
        if parent is not None and parent.name == "func.func":
            return users.pop(functions.name_of(parent), [])
        return [] if parent is None or parent is module else [parent]

    communicating = set(post_order(module.walk(*_TRANSFERS), reached_through))
    names = Names()
    for region in (region for op in module.walk() for region in op.regions):
        previous = "_xla_token_arg_node"
        for op in filter(communicating.__contains__, ops_in([region])):
            if op.name not in _MAY_COMMUNICATE:
                raise op.op_error("does not support subcomputations with tf/xla communication ops")
            op.set_attr("_xla_token_input_nodes", [previous])
            previous = names.claim(name_in_location(op) or op.name)
            op.set_attr("_xla_original_oc_node_name", previous)
