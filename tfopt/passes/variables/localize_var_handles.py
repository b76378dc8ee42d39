"""Give each variable access and each `tf.IteratorGetNext` a handle of its own, where its source is certain.

    func @f(%v) {                                 func @f(%v) {
      "tf.ReadVariableOp"(%v)           =>          %0 = "tf.VarHandleOp"() <{shared_name = "x"}>
                                                    "tf.ReadVariableOp"(%0)

The source is a handle, an iterator or a global tensor. An anonymous one cannot be opened twice, so its
accesses stay as they are. Nothing is erased.
"""

from tfopt.dialects.tf.handle_sources import HandleSources
from tfopt.dialects.tf.rewriting import carried
from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME, HANDLE, READ, WRITE
from tfopt.dialects.tf_saved_model import GLOBAL_TENSOR
from tfopt.ir import Attribute, Builder, Operation, StringAttr
from tfopt.passes.structure.sccp.derived import drop_derived_as_sccp


def run(module: Operation) -> bool:
    sources = HandleSources(module, round_loops=True)
    changed = drop_derived_as_sccp(module)
    for access in module.walk(READ, WRITE, "tf.IteratorGetNext"):
        resource = access.operands[0]
        source = None if resource.defined_by(HANDLE) else sources.only(resource)
        if source is None or (attributes := _naming(source)) is None:
            continue
        name = HANDLE if source.name == GLOBAL_TENSOR else source.name
        if name != HANDLE or len(resource.type.subtypes) == 1:
            access.set_operand(0, Builder.before(access).value(name, (), resource.type, attributes))
            changed = True
    return changed


def _naming(source: Operation) -> dict[str, Attribute] | None:
    """The attributes of an op that opens the same resource, if one can."""
    if source.name == GLOBAL_TENSOR:
        return {"container": StringAttr(""), "shared_name": source.attributes["sym_name"]}
    if source.string("shared_name", "") in ("", ANONYMOUS_NAME):
        return None
    placement = ["device"] if source.string("device") else []
    return carried(source, "container", "shared_name", "output_types", "output_shapes", *placement)
