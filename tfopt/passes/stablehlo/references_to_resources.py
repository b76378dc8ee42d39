"""Turn the reference variables of TensorFlow 1 into resource variables, and their graph into program order.

    %v = "tf.VariableV2"()                     %v = "tf.VarHandleOp"()
    %w = "tf.AssignAdd"(%v, %x)        =>      "tf.AssignAddVariableOp"(%v, %x)
    %0 = "tf.Neg"(%w)                          %0 = "tf.Neg"("tf.ReadVariableOp"(%v))

Where no edge orders a read and a write, the read goes first, as a training step expects. An identity of a
reference shares its memory on one device, and is a copy on another. So a graph stays as it is if it uses one
both before and after a write. It also stays if a reference goes into control flow, or to an op that has no
counterpart for resources. `-tf-lower-to-stablehlo` then says why.
"""

from collections import Counter

from tfopt.dialects.tf import TF, model_marks
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.state_names import declared_variables, node_name, shared_name
from tfopt.dialects.tf_executor import graph_of, has_control_flow
from tfopt.dialects.tf_executor.islands import contents, outputs
from tfopt.dialects.tf_executor.prerequisites import edges_into
from tfopt.ir import Builder, ElementsAttr, Operation, StringAttr, TensorType, TfType, Value, functions
from tfopt.ir.functions import public_functions
from tfopt.opdefs import lookup
from tfopt.opdefs.type_rules import drop_ref, is_ref
from tfopt.passes.deployment.straightening import straighten
from tfopt.passes.executor.executor_to_functional import dissolve
from tfopt.passes.executor.graph_pruning import prune
from tfopt.passes.stablehlo.obstacles import note_obstacle
from tfopt.rewrite.op_builder import OpBuilder

_VARIABLES = ("tf.Variable", "tf.VariableV2")
_SHARING = frozenset(
    f"tf.{name}"
    for name in ("Identity", "StopGradient", "Reshape", "Squeeze", "ExpandDims", "Slice", "StridedSlice")
)
"""Their result may share the memory of their first operand."""
_MEASURING = ("tf.Shape", "tf.ShapeN", "tf.Size", "tf.Rank", "tf.ZerosLike", "tf.OnesLike")


def run(module: Operation) -> bool:
    if not module.walk(*_VARIABLES):
        return False
    straighten(module)
    for function in public_functions(module):
        graph = graph_of(function)
        if graph is None or has_control_flow(graph):
            continue
        prune(graph)
        islands = _in_order(graph)
        if obstacle := _obstacle(graph, islands):
            note_obstacle(*obstacle)
            continue
        for island in islands:
            island.move_before(graph.body.terminator)
        dissolve(graph)
        _convert(function)
    return True


def _references_taken(op: Operation) -> int:
    """How many of its first operands the op needs as references."""
    definition = find_op(op.name.removeprefix("tf."))
    return sum(each.is_ref for each in definition.inputs) if definition else 0


def _counterpart(op: Operation) -> str | None:
    """The op that makes the same update to resource variables."""
    name = op.name.removeprefix("tf.")
    name = f"{name}VariableOp" if name.startswith("Assign") else f"Resource{name}"
    may_resize = op.name == "tf.Assign" and not op.flag("validate_shape") and op.has_attr("validate_shape")
    return name if lookup(f"tf.{name}") and all(map(is_ref, op.result_types)) and not may_resize else None


def _in_order(graph: Operation) -> list[Operation]:
    """Even turns read and odd ones write. An identity of a reference waits until something needs it."""
    islands, turns = contents(graph), dict[Operation | None, int]()
    for island in islands:
        turn = max((turns.get(edge.op, 0) for edge in edges_into(island)), default=0)
        writes = any(map(_references_taken, contents(island)))
        turns[island] = turn + (turn % 2 != writes)
    last = max(turns.values(), default=0) + 1
    needed: dict[Operation | None, int] = {}
    for island in reversed(islands):
        if all(op.name == "tf.Identity" and is_ref(op.operands[0].type) for op in contents(island)):
            turns[island] = needed.get(island, last) // 2 * 2 if contents(island) else turns[island]
        for edge in edges_into(island):
            needed[edge.op] = min(needed.get(edge.op, last), turns[island])
    return sorted(islands, key=turns.__getitem__)


def _obstacle(graph: Operation, islands: list[Operation]) -> tuple[Operation, str] | None:
    inside = {result: value for island in islands for result, value in outputs(island)}
    references: dict[Value, str | None] = {}
    sharing: dict[Value, tuple[str | None, int]] = {}
    """The variable whose memory a tensor may share, and how often that had been written by then."""
    writes = Counter[str | None]()
    for op in (*(op for island in islands for op in contents(island)), graph.body.terminator):
        used = [*op.operands, *(value for region in op.regions for value in region.captured_values())]
        operands, taken = [inside.get(value, value) for value in used], _references_taken(op)
        if op.name in _VARIABLES and is_ref(op.result.type):
            references[op.result] = shared_name(op)
            continue
        if (taken or any(map(is_ref, op.result_types))) and not (taken and _counterpart(op)):
            return op, "takes or gives a reference, and has no counterpart for resource variables"
        if any(is_ref(each.type) and (op.regions or each not in references) for each in operands):
            return op, "takes a reference that is an input, or that goes into control flow"
        for name, count in (sharing[each] for each in operands if each in sharing):
            if count != writes[name] and op.name not in _MEASURING:
                return op, (
                    f"uses a value of the reference variable '{name}' from before a write, which TensorFlow "
                    "overwrites on some devices; use read_value() after the write, or a resource variable"
                )
        if taken:
            writes.update(references[each] for each in operands[:taken])
            references[op.result] = references[operands[0]]
        elif op.name in _SHARING and operands[0] in references:
            sharing[op.result] = references[operands[0]], writes[references[operands[0]]]
        elif op.name in _SHARING and operands[0] in sharing:
            sharing[op.result] = sharing[operands[0]]
    return None


def _convert(function: Operation) -> None:
    declared = declared_variables(function)
    handles: dict[Value, Value] = {}
    replaced = []
    for op in function.body.ops():
        tf, taken = OpBuilder(TF, Builder.before(op)), _references_taken(op)
        for index, operand in enumerate(op.operands):
            if operand in handles and index >= taken:
                handle = handles[operand]
                op.set_operand(index, tf.ReadVariableOp(handle, type=handle.type.subtypes[0]))
        if op.name in _VARIABLES and is_ref(op.result.type):
            value = op.attr(model_marks.VALUE, ElementsAttr)
            held = value.type if value is not None else declared[shared_name(op) or ""]
            names = {
                "container": StringAttr(op.string("container", "")),
                "shared_name": StringAttr(op.string("shared_name") or node_name(op)),
            }
            handles[op.result] = tf.VarHandleOp(
                type=TensorType((), TfType("resource", [drop_ref(held)])),
                attributes=op.attributes.only(model_marks.VALUE) | names,
            )
        elif taken and (name := _counterpart(op)):
            definition = find_op(name)
            assert definition is not None
            attributes = op.attributes.only(*definition.attributes)
            operands = [handles.get(each, each) for each in op.operands]
            tf.op(name, *operands, types=(), attributes=attributes)
            handles[op.result] = operands[0]
        else:
            continue
        replaced.append(op)
    for op in reversed(replaced):
        op.erase()
    functions.update_type(function)
