"""Add a `@main` that calls every exported signature, and make those private.

    func.func @serve(%x) {exported_names = ["serve"]}            func.func private @serve(%x)
                                                           =>    func.func @main(%x) { call @serve(%x) }

Its arguments and results are those of all signatures in turn. Each result goes through an identity that is
named after its node. An existing `@main` becomes `@main_0`. Only in a SavedModel is the new one exported.
"""

from collections.abc import Sequence
from itertools import count

from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.dialects.tf_saved_model import EXPORTED_NAMES, INDEX_PATH, SEMANTICS
from tfopt.dialects.tf_saved_model.attributes import without_saved_model_attributes
from tfopt.ir import (
    F32,
    UNKNOWN_LOC,
    ArrayAttr,
    Block,
    Builder,
    DenseAttr,
    DictAttr,
    FunctionType,
    NameLoc,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTable, rename_references
from tfopt.passes.hash_order import in_hash_order

MAX_OUTPUT_INDEX = 100_000


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    if old := symbols.lookup("main"):
        name = next(name for number in count() if (name := f"main_{number}") not in symbols)
        old.set_attr("sym_name", StringAttr(name))
        rename_references(module, {"main": name})
    signatures = [op for op in module.body if _is_signature(op)]
    for op in module.body:
        if "main" in (op.strings(EXPORTED_NAMES) or ()) and not _is_signature(op):
            raise op.op_error("is exported as 'main', and is no signature that the new @main could stand for")
    inputs = _names(signatures, "inputs")
    outputs = _names(signatures, "outputs")
    types = list(map(functions.type_of, signatures))
    counts = sum(len(type.inputs) for type in types), sum(len(type.results) for type in types)
    if counts != (len(inputs), len(outputs)):
        raise module.error(
            "Number of inputs and outputs in the tf.entry_function attribute mismatched. "
            f"[Input] Expected: {len(inputs)}, got: {counts[0]}. "
            f"[Output] Expected: {len(outputs)}, got: {counts[1]}"
        )
    block = Block()
    builder = Builder(block, where=module.where)
    results = [result for signature in signatures for result in _call(builder, signature)]
    end = builder.op("func.return", _named(builder, module, outputs, results))
    main = functions.create(
        "main", FunctionType(block.argument_types, end.operand_types), Region([block]), module.where
    )
    module.body.append(main)
    functions.set_entry_names(main, inputs=inputs, outputs=outputs)
    if module.has_attr(SEMANTICS):
        functions.set_argument_attributes(main, map(_index_path, inputs))
        functions.set_result_attributes(main, map(_index_path, outputs))
        main.set_attr(EXPORTED_NAMES, ArrayAttr.of_strings(["main"]))
    return True


def _is_signature(op: Operation) -> bool:
    is_visible = op.name == "func.func" and op.string("sym_visibility") != "private"
    return is_visible and bool(op.attr(EXPORTED_NAMES, ArrayAttr)) and functions.is_entry(op)


def _names(signatures: Sequence[Operation], key: str) -> list[str]:
    """If any name occurs twice, all get their function's name in front."""
    pairs = [(each, name) for each in signatures for name in functions.entry_names(each, key)]
    if len({name for _, name in pairs}) == len(pairs):
        return [name for _, name in pairs]
    return [f"{functions.name_of(signature)}_{name}" for signature, name in pairs]


def _index_path(name: str) -> DictAttr:
    return DictAttr({INDEX_PATH: ArrayAttr.of_strings([name])})


def _call(builder: Builder, signature: Operation) -> Sequence[Value]:
    """Make a signature private, and call it on new arguments of the block."""
    functions.map_signature_attributes(signature, without_saved_model_attributes)
    signature.attributes = without_saved_model_attributes(signature.attributes) | {
        "sym_visibility": StringAttr("private")
    }
    arguments = [builder.block.add_argument(each.type, each.where) for each in signature.body.arguments]
    callee = SymbolRefAttr(functions.name_of(signature))
    return builder.op(
        "tf.PartitionedCall", arguments, functions.type_of(signature).results, call_attributes(callee)
    ).results


def _port(module: Operation, output: str) -> tuple[str, int]:
    node, *rest = [piece for piece in output.split(":") if piece] or [output]
    index = rest[-1] if rest else "0"
    if not (index.isascii() and index.isdigit() and len(index) < 10 and int(index) <= MAX_OUTPUT_INDEX):
        raise module.error(
            f"the output '{output}' must end in an index within the limit of {MAX_OUTPUT_INDEX:,}"
        )
    return node, int(index)


def _named(builder: Builder, module: Operation, outputs: list[str], values: list[Value]) -> list[Value]:
    """Pass the values through one identity for each node."""
    filler = Builder(builder.block, where=UNKNOWN_LOC).const(DenseAttr.of(TensorType((), F32), [1.0]))
    ports = [_port(module, output) for output in outputs]
    nodes: dict[str, list[tuple[int, Value]]] = {}
    for (node, index), value in zip(ports, values, strict=True):
        nodes.setdefault(node, []).append((index, value))
    made = {}
    for node in in_hash_order(nodes):
        by_index = dict(nodes[node])
        operands = [nodes[node][0][1]]
        if any(by_index):
            operands = [
                by_index.get(index, filler) for index in range(max(len(nodes[node]), max(by_index) + 1))
            ]
        name = "tf.IdentityN" if any(by_index) else "tf.Identity"
        made[node] = builder.op(name, operands, [each.type for each in operands], where=NameLoc(node))
    return [made[node].results[index] for node, index in ports]
