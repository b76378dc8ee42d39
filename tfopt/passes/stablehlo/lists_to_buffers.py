"""Work out the shapes of tensor lists, and turn lists and optionals into plain tensors.

    %l = "tf.TensorListReserve"(dense<-1>, dense<4>)             %b = zeros : tensor<4x3xf32>
    %m = "tf.TensorListSetItem"(%l, %i, %x)              =>      %c = "tf.XlaDynamicUpdateSlice"(%b, %x, %i)

It works on functions whose control flow has regions. A list takes the shape of any of its items, and one that
grows takes its capacity from the loops that push onto it. Shapes that a gradient pops from other lists are
traced to what was pushed. If some list cannot become a tensor, all stay, and `-tf-lower-to-stablehlo`
says why.
"""

from tfopt.dialects.tf import TF
from tfopt.ir import I32, I64, Builder, Operation, TensorType, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs.type_rules import is_variant, shapes_compatible
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment.fold import simplify
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.passes.deployment.strip import follow_callees
from tfopt.passes.resources.collections import lists
from tfopt.passes.resources.collections.list_recipes import RECIPES
from tfopt.passes.stablehlo.list_shapes import EMPTY, POP, PUSH, RESERVE, ListFamily, list_families, settle
from tfopt.passes.stablehlo.obstacles import note_obstacle
from tfopt.passes.stablehlo.optionals import unwrap_optionals
from tfopt.passes.variables import replicate_tensor_list_init_ops
from tfopt.rewrite.op_builder import OpBuilder


def run(module: Operation) -> bool:
    if not any(is_variant(type) for op in module.walk() for type in (*op.operand_types, *op.result_types)):
        return False
    straight = straight_functions(module)
    for function in straight:
        _separate_new_lists(function)
    while _refine(module):
        for function in straight:
            simplify(function)
            _separate_new_lists(function)
    for function in straight:
        functions.update_type(function)
    are_ready = list(map(_prepare, list_families(module)))
    if all(are_ready):
        for name in [functions.name_of(each) for each in straight if functions.is_public(each)]:
            lists.decompose_from(module, name)
            entry = SymbolTable(module).function(name)  # by now a private copy, if another entry calls it
            assert entry is not None
            entry.remove_attr("sym_visibility")
            simplify(entry)
    follow_callees(module)
    return True


def _separate_new_lists(function: Operation) -> None:
    """Each use of a new list gets its own, since they may come to hold items of different shapes."""
    replicate_tensor_list_init_ops.run(function)
    for op in function.walk(EMPTY, RESERVE):
        if not op.has_uses():
            op.erase()


def _refine(module: Operation) -> bool:
    """Each step may make sizes known that the others wait for."""
    steps = [unwrap_optionals(module), *map(settle, list_families(module))]
    return any([*steps, *map(_respell, module.walk(*_RESPELLED))])


def _prepare(family: ListFamily) -> bool:
    """Give a list that grows its capacity. Return whether the family can become buffers."""
    if found := _obstacle(family):
        note_obstacle(*found)
        return False
    capacities = [(constant_integers(op.operands[1]) or [-1])[0] for op in family.named(EMPTY)]
    bounds = [
        each
        for each in (family.most_pushes(), max(capacities) if min(capacities, default=-1) >= 0 else None)
        if each is not None
    ]
    for op in family.named(EMPTY):
        if not bounds:
            note_obstacle(
                op,
                "makes a list that grows without a known bound; give the loop a constant maximum_iterations",
            )
            return False
        op.set_operand(1, OpBuilder(TF, Builder.before(op)).scalar(max(min(bounds), 1), I32))
    return True


def _obstacle(family: ListFamily) -> tuple[Operation, str] | None:
    if not family.ops:
        return None
    for op in family.ops:
        if op.name == "func.return":
            return op, "returns a tensor list; stack that first"
        if op.name not in RECIPES:
            return op, "has no lowering"
        if op.flag("resize_if_index_out_of_bounds"):
            return op, "may grow its list; give the TensorArray a size, and no dynamic_size"
    first, item = family.ops[0], family.item_type()
    if family.foreign_sources() or (item and is_variant(item)):
        return first, "takes a list that is an input, or an item of another list"
    if item is None:
        return first, "requires a known shape for the items of its list"
    if not all(shapes_compatible(each.shape, item.shape) for each in family.written_types()):
        return first, "has a list with items of several shapes"
    if family.lengths() and family.fixed_length() is None:
        is_resized = family.named(EMPTY, PUSH, POP) or None not in family.lengths()
        return (
            first,
            "has a list whose length changes" if is_resized else "requires a constant length for its list",
        )
    return None


# List ops that are others in disguise

_RESPELLED = ("tf.TensorListScatterV2", "tf.TensorListConcatV2", "tf.TensorListSplit")


def _respell(op: Operation) -> bool:
    tf = OpBuilder(TF, Builder.before(op), writes_defaults=False)
    if op.name == "tf.TensorListScatterV2":
        rows, indices, shape, count = op.operands
        places, wanted = constant_integers(indices), constant_integers(count)
        length = max(*wanted, *(each + 1 for each in places or ()), -1) if wanted else -1
        if length < 0:
            return False
        empty = tf.TensorListReserve(shape, tf.scalar(length, I32), type=op.result.type)
        op.replace_with([tf.TensorListScatterIntoExistingList(empty, rows, indices, type=op.result.type)])
    elif op.name == "tf.TensorListSplit":
        whole, lengths = op.operands[0].type.static_shape, constant_integers(op.operands[2])
        if not whole or not lengths or len(set(lengths)) > 1:
            return False
        rows = tf.Reshape(op.operands[0], [len(lengths), lengths[0], *whole[1:]])
        op.replace_with([tf.TensorListFromTensor(rows, op.operands[1], type=op.result.type)])
    else:
        held = op.operands[0].type.subtypes
        item = held[0].static_shape if held else None
        if not item:
            return False
        rows = tf.TensorListStack(*op.operands[:2], type=TensorType([None, *item], held[0].element))
        count = tf.ExpandDims(tf.TensorListLength(op.operands[0]), 0)
        op.replace_with([tf.Reshape(rows, [-1, *item[1:]]), tf.Fill(count, tf.scalar(item[0], I64))])
    return True
