"""Assets, global tensors and the session initializer."""

from tfopt.dialects.tf_saved_model import (
    GLOBAL_TENSOR,
    TF_SAVED_MODEL,
)
from tfopt.dialects.tf_saved_model.attributes import dictionaries, exported_names, type_in
from tfopt.ir import (
    Operation,
    SymbolRefAttr,
)
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.verifier.hooks import (
    ON_ENTRY,
)
from tfopt.opdefs.verifier.symbols import check_symbol
from tfopt.opdefs.verifier.traits import have_one_shape


@TF_SAVED_MODEL.on(ON_ENTRY, "asset")
def verify_asset(op: Operation, symbols: SymbolTables) -> None:
    check_symbol(op)


@TF_SAVED_MODEL.on(ON_ENTRY, "global_tensor")
def verify_global_tensor(op: Operation, symbols: SymbolTables) -> None:
    check_symbol(op)
    type = type_in(op, "type")
    value_type = getattr(op.attr("value"), "type", None)
    assert type is not None
    if value_type is not None and not have_one_shape([type, value_type]):
        raise op.error("'type' and 'value' attributes should have compatible tensor types")
    if not op.has_attr("is_mutable") and type.static_shape is None:
        raise op.error(f"'type' attribute for immutable '{GLOBAL_TENSOR}' should have a static shape")


@TF_SAVED_MODEL.on(ON_ENTRY, "session_initializer")
def verify_session_initializer(op: Operation, symbols: SymbolTables) -> None:
    for reference in op.items("initializers", SymbolRefAttr) or ():
        function = symbols.function(op, reference)
        if function is None:
            raise op.op_error("the initializer function does not exist")
        if dictionaries(function, "res_attrs"):
            raise op.op_error("the initializer function should have no output")
        if not exported_names(function):
            raise op.op_error("the initializer function should be exported")
        if len(exported_names(function)) > 1:
            raise op.op_error("the initializer function should have only one exported names")
