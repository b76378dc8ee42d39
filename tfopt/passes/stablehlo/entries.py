"""Give each public function its inputs as plain arguments, and its variables as ops with values.

    func @serve(%x, %v {tf_saved_model.bound_input = @v})      =>      func @main(%x {tfopt.name = "x"}) {
                                                                         %v = "tf.VarHandleOp"() {tfopt.value}

Placeholders become arguments, and the inputs that the user has named come first, in that order. Initializers
go, since global tensors have their values already. The only public function is named `main`.
"""

from tfopt.dialects import tf_saved_model
from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf_saved_model.attributes import tensor_name
from tfopt.ir import Attribute, Builder, DictAttr, Operation, StringAttr, functions
from tfopt.ir.functions import public_functions
from tfopt.ir.symbols import SymbolTable, users_by_symbol
from tfopt.passes.saved_model import strip_metadata
from tfopt.passes.saved_model.bindings import bindings_of, global_tensors
from tfopt.passes.saved_model.initializers import initializer_list, initializers_of
from tfopt.passes.stablehlo.inputs import take_placeholders
from tfopt.programs.naming import stated_names


def run(module: Operation) -> bool:
    for op in filter(None, [*initializers_of(module), initializer_list(module)]):
        op.erase()
    entries, symbols = public_functions(module), SymbolTable(module)
    for function in entries:
        _record_names(function)
        _unbind(function, symbols)
        take_placeholders(function)
        _put_named_inputs_first(function)
    for op in [*global_tensors(module), *module.walk(tf_saved_model.ASSET)]:
        op.erase()
    strip_metadata.run(module)
    is_lone = len(entries) == 1 and not users_by_symbol(module).get(functions.name_of(entries[0]))
    if is_lone and SymbolTable(module).lookup("main") is None:
        entries[0].set_attr("sym_name", StringAttr("main"))
    return True


def _record_names(function: Operation) -> None:
    def named(attributes: DictAttr, name: str) -> DictAttr:
        return attributes | {model_marks.NAME: StringAttr(name)} if name else attributes

    inputs, outputs = stated_names(function)
    functions.set_argument_attributes(function, map(named, functions.argument_attributes(function), inputs))
    functions.set_result_attributes(function, map(named, functions.result_attributes(function), outputs))


def _unbind(function: Operation, symbols: SymbolTable) -> None:
    """An asset stays an argument."""
    bound, first = bindings_of(function, symbols, tf_saved_model.GLOBAL_TENSOR), function.body.first
    assert first is not None
    for argument, tensor in bound:
        attributes = {"container": StringAttr(""), "shared_name": StringAttr(tensor_name(tensor))}
        held = {model_marks.VALUE: value} if (value := tensor.attr("value")) is not None else {}
        builder = Builder.before(first).at(tensor.where)
        argument.replace_uses(builder.value("tf.VarHandleOp", (), argument.type, attributes | held))
    functions.erase_arguments(function, [argument.index for argument, _ in bound])


def _put_named_inputs_first(function: Operation) -> None:
    ranks: dict[Attribute | None, int] = {
        StringAttr(name): rank for rank, name in enumerate(function.strings(model_marks.NAMED_INPUTS) or ())
    }
    old, attributes = list(function.body.arguments), functions.argument_attributes(function)
    order = sorted(
        range(len(old)), key=lambda index: ranks.get(attributes[index].get(model_marks.NAME), len(ranks))
    )
    if order == sorted(order):
        return
    for index in order:
        old[index].replace_uses(function.body.add_argument(old[index].type, old[index].where))
    function.body.erase_arguments(range(len(old)))
    functions.update_type(function)
    functions.set_argument_attributes(function, [attributes[index] for index in order])
    if function.attr(functions.ENTRY_FUNCTION, DictAttr):
        names = functions.entry_names(function, "inputs")
        functions.set_entry_names(function, inputs=[names[index] for index in order])
