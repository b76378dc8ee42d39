"""How resource handles pass from value to value: through identities, regions, calls, loops and branches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tfopt.ir import Operation, Region, Value, functions
from tfopt.ir.symbols import SymbolTable, symbol_uses
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.interfaces import (
    callee_keys,
    forwarded_value,
    functions_of,
    is_loop,
    kind_of,
    passed_operands,
)
from tfopt.rewrite.block_edges import edges_of, has_known_edges

BATCH_FUNCTION = "tf.BatchFunction"

_Label = TypeVar("_Label")


class Handover(NamedTuple):
    """The handle in `source` may turn up in `target`."""

    source: Value
    target: Value


def is_resource_value(value: Value) -> bool:
    return value.type.is_tf("resource")


def is_forwarder(op: Operation) -> bool:
    """Whether each handle that the op returns is its operand at that position."""
    return (op.name == "tf.Cast" or has_trait(op, Trait.Forwards)) and len(op.operands) == len(op.results)


def function_keys(op: Operation) -> tuple[str, ...]:
    """The attributes that name the functions which get the op's operands."""
    return ("f",) if op.name == BATCH_FUNCTION else callee_keys(op)


def handed_operands(op: Operation) -> Sequence[Value]:
    return op.operands if op.name == BATCH_FUNCTION else passed_operands(op)


def bodies_of(op: Operation, symbols: SymbolTable) -> Sequence[Region]:
    """The regions or function bodies that an op runs on its `handed_operands`; none unless all are known."""
    if op.regions:
        bodies = op.regions if kind_of(op.name) else ()
    else:
        found = functions_of(op, symbols, *keys) if (keys := function_keys(op)) else []
        bodies = tuple(function.regions[0] for function in found if function) if all(found) else ()
    count = len(handed_operands(op)) if bodies else 0
    return bodies if all(body.blocks and len(body.entry.arguments) == count for body in bodies) else ()


def exposed_functions(module: Operation, symbols: SymbolTable) -> list[Operation]:
    """The functions whose arguments may come from, and whose results may go, where we cannot follow."""
    uses = symbol_uses(module)
    followed = {user for user in {user for user, _ in uses} if not user.regions and bodies_of(user, symbols)}
    named = {reference.name for user, reference in uses if user not in followed}
    defined = functions.functions_in(module)
    return [each for each in defined if functions.is_public(each) or functions.name_of(each) in named]


def exits_of(body: Region) -> list[Operation]:
    """The terminators that leave a region."""
    return [block.last for block in body.blocks if block.last and not block.last.successors]


def handovers_of(op: Operation, symbols: SymbolTable) -> list[Handover]:
    """Every way in which the op hands a resource on. What it does with any other operand is its own."""
    if not any(map(is_resource_value, (*op.operands, *op.results))):
        return []
    return [
        Handover(*pair)
        for pair in _pairs(op, symbols)
        if is_resource_value(pair[0]) and is_resource_value(pair[1])
    ]


def _pairs(op: Operation, symbols: SymbolTable) -> Iterator[tuple[Value, Value]]:
    if is_forwarder(op):
        yield from zip(op.operands, op.results, strict=True)
    elif has_known_edges(op):
        for edge in edges_of(op):
            yield from zip(edge.values, edge.target.arguments, strict=False)
    elif kind_of(op.name) == "wrapper":
        yield from ((source, result) for result in op.results if (source := forwarded_value(result)))
    elif (bodies := bodies_of(op, symbols)) and is_loop(op):
        yield from _loop_pairs(op, *bodies)
    else:
        for body in bodies:
            yield from zip(handed_operands(op), body.entry.arguments, strict=True)
            for last in exits_of(body):
                yield from zip(last.operands, op.results, strict=False)


def _loop_pairs(loop: Operation, condition: Region, body: Region) -> Iterator[tuple[Value, Value]]:
    """A condition may yield the loop variables after its verdict. Then the body and the results get those."""
    rounds = [handed_operands(loop), *(last.operands for last in exits_of(body))]
    tested = [last.operands[1:] for last in exits_of(condition) if last.operands[1:]]
    for values in rounds:
        yield from zip(values, condition.entry.arguments, strict=False)
    for values in tested or rounds:
        yield from zip(values, body.entry.arguments, strict=False)
        yield from zip(values, loop.results, strict=False)


def ops_in_functions(module: Operation) -> list[Operation]:
    """The ops in the module's own functions, in post-order."""
    found = functions.functions_in(module)
    return [op for function in found for op in function.regions[0].walk(post_order=True)]


def spread(seeds: Mapping[Value, _Label], handovers: Iterable[Handover]) -> dict[Value, list[_Label]]:
    """The labels that reach each value from the seeds. Two stand for any more, so the time is linear."""
    targets = defaultdict(list)
    for source, target in handovers:
        targets[source].append(target)
    labels: dict[Value, list[_Label]] = {}
    pending = list(seeds.items())
    for value, label in pending:
        known = labels.setdefault(value, [])
        if len(known) < 2 and label not in known:
            known.append(label)
            pending += [(target, label) for target in targets[value]]
    return labels


def leading_to(values: Iterable[Value], handovers: Iterable[Handover]) -> set[Value]:
    """These values, and all whose handles may turn up in them."""
    return set(spread(dict.fromkeys(values), (Handover(target, source) for source, target in handovers)))
