"""How an op hands values to functions or regions, as the interface fact of its row says.

    kind      its bodies                   their arguments       its results
    call      the callee                   `passed_operands`     what the callee returns
    branch    the alternatives, in order   `passed_operands`     what the chosen one returns
    loop      the condition and the body   the loop variables    the loop variables after the last trip
    wrapper   its one region               none                  what that yields

All go by position. Loop variable `i` starts as passed operand `i`, and each trip replaces it by what the body
returns at `i`. A branch or a loop names functions in its *functional form*, and else has regions.
"""

from collections.abc import Sequence

from tfopt.ir import ArrayAttr, Attribute, Operation, SymbolRefAttr, Value
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs.dialect import by_name, lookup
from tfopt.opdefs.groups import named_groups
from tfopt.opdefs.queries import has_trait
from tfopt.opdefs.rows import Interface
from tfopt.opdefs.traits import Trait

Symbols = SymbolTable | SymbolTables
"""Where to look functions up: in one module, or in the one nearest to each op."""


@by_name
def interface_of(name: str) -> Interface | None:
    info = lookup(name)
    return info.interface if info else None


@by_name
def kind_of(name: str) -> str | None:
    """`call`, `branch`, `loop` or `wrapper`, if the op so named is one."""
    interface = interface_of(name)
    return interface.kind if interface else None


def is_call(op: Operation) -> bool:
    return kind_of(op.name) == "call"


def is_branch(op: Operation) -> bool:
    return kind_of(op.name) == "branch"


def is_loop(op: Operation) -> bool:
    return kind_of(op.name) == "loop"


def is_wrapper(op: Operation) -> bool:
    return kind_of(op.name) == "wrapper"


def is_functional_control_flow(op: Operation) -> bool:
    """Whether this is a branch or a loop that names functions."""
    return kind_of(op.name) in ("branch", "loop") and not op.regions


def is_region_control_flow(op: Operation) -> bool:
    """Whether this is a branch or a loop with regions."""
    return kind_of(op.name) in ("branch", "loop") and bool(op.regions)


def ops_of_kind(root: Operation, *kinds: str) -> list[Operation]:
    """Like `root.walk`, for the ops of these kinds."""
    ops = root.walk()
    names = {name for name in {op.name for op in ops} if kind_of(name) in kinds}
    return [op for op in ops if op.name in names] if names else []


def passed_operands(op: Operation) -> Sequence[Value]:
    """The operands that become the arguments of each body. Their number may not be the one it expects."""
    interface = interface_of(op.name)
    return named_groups(op)[interface.group] if interface and interface.group else ()


def passed_offset(op: Operation) -> int:
    """How many operands come before those that are passed: operand `i` reaches argument `i - offset`."""
    interface = interface_of(op.name)
    offset = 0
    for name, values in named_groups(op).items() if interface and interface.group else ():
        if interface and name == interface.group:
            break
        offset += len(values)
    return offset


def callee_keys(op: Operation) -> tuple[str, ...]:
    """The attributes that name the op's functions. An indirect call and a region form have none."""
    interface = interface_of(op.name)
    return interface.attributes if interface else ()


def callee_references(op: Operation, *keys: str) -> list[Attribute | None]:
    """What names each function in these attributes, or by default in the op's `callee_keys`."""
    references: list[Attribute | None] = []
    for key in keys or callee_keys(op):
        found = op.attr(key)
        references += found.items if isinstance(found, ArrayAttr) else [found]
    return references


def functions_of(op: Operation, symbols: Symbols, *keys: str) -> list[Operation | None]:
    """The function for each of the `callee_references`, which may be a declaration, or None."""
    references = [each if isinstance(each, SymbolRefAttr) else None for each in callee_references(op, *keys)]
    if isinstance(symbols, SymbolTable):
        return [symbols.function(reference) for reference in references]
    return [symbols.function(op, reference) for reference in references]


def forwarded_value(result: Value) -> Value | None:
    """The value that a wrapper, or an op with the trait Forwards, hands on as `result`."""
    op = result.op
    if op is None:
        return None
    if kind_of(op.name) == "wrapper":
        sources = op.body.terminator.operands
    elif has_trait(op, Trait.Forwards):
        sources = op.operands
    else:
        return None
    return sources[result.index] if result.index < len(sources) else None
