"""Small questions that an op's row answers."""

from collections.abc import Callable, Iterable, Mapping

from tfopt.ir import Attribute, Block, Operation, Value
from tfopt.opdefs.dialect import Hook, by_name, find_dialect, lookup, row_of
from tfopt.opdefs.rows import OpInfo
from tfopt.opdefs.traits import Trait

PURITY: Hook[Callable[[Operation], bool]] = Hook("purity", "effects")
"""Whether an op is free of side effects. It is asked of those that have ComputedEffects, or have no row."""

_FOREIGN_DIALECTS = frozenset(
    {
        *("sdy", "vhlo"),
        *("tfg", "tfl", "tf_framework", "tosa"),
        *("affine", "complex", "linalg", "math", "memref", "quant", "scf", "shape"),
        *("sparse_tensor", "ub", "vector"),
    }
)
"""Those that TensorFlow's tools load. Where we do not define one, we take its ops in generic form."""


def is_known_dialect(name: str) -> bool:
    """Whether the dialect's ops are accepted without `-allow-unregistered-dialect`."""
    return name in _FOREIGN_DIALECTS or find_dialect(name) is not None


@by_name
def traits_of(name: str) -> Mapping[Trait, tuple[str, ...]]:
    """The traits of the op so named, with their parameters: those of its row, and of its dialect."""
    own = (lookup(name) or OpInfo(name, f"() -> () {row_of(name)}")).traits
    dialect = find_dialect(name.partition(".")[0])
    return own | dialect.traits if dialect else own


def has_trait(op: Operation, trait: Trait) -> bool:
    return trait in traits_of(op.name)


def ops_with(root: Operation, *traits: Trait) -> list[Operation]:
    """Like `root.walk`, for the ops that have any of these traits."""
    ops = root.walk()
    names = {name for name in {op.name for op in ops} if not traits_of(name).keys().isdisjoint(traits)}
    return [op for op in ops if op.name in names] if names else []


def is_terminator(op: Operation) -> bool:
    return Trait.IsTerminator in traits_of(op.name)


def needs_terminator(block: Block) -> bool:
    """The only block of an unknown op may need none."""
    region, parent = block.region, block.parent
    assert region is not None and parent is not None
    info = lookup(parent.name)
    return len(region.blocks) > 1 or (info is not None and Trait.NoTerminator not in info.traits)


@by_name
def names_a_constant(name: str) -> bool:
    return Trait.ConstantLike in traits_of(name)


def is_constant(op: Operation) -> bool:
    return names_a_constant(op.name)


def constant_of(value: Value) -> Attribute | None:
    """The `value` of the constant op that defines this, if one does. Identities are not looked through."""
    op = value.op
    return op._attributes._by_name.get("value") if op is not None and names_a_constant(op.name) else None


def constants_of(values: Iterable[Value]) -> list[Attribute | None]:
    """`constant_of` each, in one call."""
    found = []
    for value in values:
        op = value.op
        found.append(op._attributes._by_name.get("value") if op and names_a_constant(op.name) else None)
    return found


def is_pure(op: Operation) -> bool:
    """Whether the op is declared free of side effects, whatever it calls or holds."""
    answer = _purity(op.name)
    return answer if isinstance(answer, bool) else answer(op)


@by_name
def _purity(name: str) -> bool | Callable[[Operation], bool]:
    info = lookup(name)
    if info is None or Trait.ComputedEffects in info.traits:
        return PURITY.find(name) or False
    return Trait.Pure in info.traits


def attr_or_default(op: Operation, name: str) -> Attribute | None:
    """The attribute, or else the default that the op's row gives it, if any."""
    found = op.attr(name)
    if found is None and (info := lookup(op.name)) and name in info.attributes:
        return info.attributes[name].default
    return found
