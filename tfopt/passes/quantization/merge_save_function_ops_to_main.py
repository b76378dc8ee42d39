"""Move the graph of `@tf_quant__save` into that of `@main`, and erase the save function.

    @tf_quant__save(%prefix) { graph { "tf.SaveV2"(%prefix, ...) } }
    @main() { graph { ... } }       =>      @main(%prefix) { graph { ... "tf.SaveV2"(%prefix, ...) } }

`@main` gets an argument for the file prefix unless it has one, and fetches the end of the saving. If either
function is not just one graph, nothing is moved.
"""

from tfopt.dialects.tf_executor import GRAPH
from tfopt.dialects.tf_executor.islands import contents, control_of, new_island
from tfopt.dialects.tf_saved_model import INDEX_PATH
from tfopt.ir import (
    CONTROL,
    STRING,
    ArrayAttr,
    DictAttr,
    NameLoc,
    Operation,
    StringAttr,
    TensorType,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTable

_PREFIX = "__tf_file_prefix"


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    main, save = symbols.function("main"), symbols.function("tf_quant__save")
    if main is None:
        raise module.error("Main function op not found.")
    if save is None:
        return False
    target, source = _only_graph(main), _only_graph(save)
    if target and source and _can_move(save, source):
        *ops, end = source.body
        fetch = target.body.terminator
        prefix = _prefix_argument(main)
        where = NameLoc("tf_quant__save_op")
        for op in ops:
            op.move_before(fetch)
        save.body.arguments[0].replace_uses(prefix)
        copy = Operation("tf.Identity", [prefix], [prefix.type], where=where)
        island = new_island([copy], copy.results, end.operands[:1], where)
        island.move_before(fetch)
        fetch.add_operands([control_of(island)])
    save.erase()
    return True


def _only_graph(function: Operation) -> Operation | None:
    ops = [] if functions.is_declaration(function) else contents(function)
    return ops[0] if [op.name for op in ops] == [GRAPH] else None


def _can_move(save: Operation, graph: Operation) -> bool:
    arguments = save.body.arguments
    fetches_control = graph.body.terminator.operand_types[:1] == (CONTROL,)
    return bool(arguments) and fetches_control and not any(each.has_uses() for each in arguments[1:])


def _prefix_argument(main: Operation) -> Value:
    attributes = functions.argument_attributes(main)
    for argument, written in zip(main.body.arguments, attributes, strict=True):
        path = written.get(INDEX_PATH)
        if isinstance(path, ArrayAttr) and list(path)[:1] == [StringAttr(_PREFIX)]:
            return argument
    (argument,) = functions.add_arguments(main, [TensorType((), STRING)])
    argument.where = NameLoc(_PREFIX)
    functions.set_argument_attributes(main, [*attributes, {INDEX_PATH: ArrayAttr.of_strings([_PREFIX])}])
    if (entry := main.attr(functions.ENTRY_FUNCTION, DictAttr)) and "inputs" in entry:
        functions.set_entry_names(main, inputs=[*functions.entry_names(main, "inputs"), f"{_PREFIX}:0"])
    return argument
