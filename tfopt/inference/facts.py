"""What is known of values beyond their types: whole constants, and some of the sizes in a shape vector."""

import sys

from tfopt.inference.algebra import MAX_RANK, Size
from tfopt.inference.hooks import TRACE_ELEMENT, ElementSource
from tfopt.inference.vectors import element_at, literal_integers, vector_length
from tfopt.ir import ElementsAttr, Operation, Shape, Type, Value
from tfopt.opdefs import Trait, by_name, constant_of, has_trait, is_constant, traits_of
from tfopt.opdefs.interfaces import forwarded_value


def _literal(value: Value) -> ElementsAttr | None:
    constant = constant_of(value)
    return constant if isinstance(constant, ElementsAttr) else None


def seen_through(value: Value) -> Value | None:
    """The value that an op with ForwardsConstants hands on as `value`."""
    op = value.op
    return forwarded_value(value) if op is not None and has_trait(op, Trait.ForwardsConstants) else None


@by_name
def _may_give_a_constant(name: str) -> bool:
    return not traits_of(name).keys().isdisjoint((Trait.ConstantLike, Trait.ForwardsConstants))


class Facts:
    """Knows constants and the values that it is told, also through the ops that forward constants.

    `producer` is the version of the graph, on which a few rules depend; by default, the newest.
    """

    def __init__(self, producer: int = sys.maxsize) -> None:
        self.producer = producer
        self.remembered: dict[Value, ElementsAttr] = {}
        self._unknown: set[Value] = set()
        self._elements: dict[tuple[Value, int], Size] = {}

    def remember(self, value: Value, constant: ElementsAttr) -> None:
        self.remembered[value] = constant
        if value in self._unknown:
            self._forget_unknown(value)

    def _forget_unknown(self, value: Value) -> None:
        """Let `value`, and all that it is forwarded as, be looked at again."""
        pending = [value]
        for each in pending:
            self._unknown.discard(each)
            for user, index in each.uses():
                owner = user if user.results else user.parent
                if owner and has_trait(owner, Trait.ForwardsConstants):
                    pending += self._unknown.intersection(owner.results[index : index + 1])

    def rewired(self) -> None:
        """Note that some uses were pointed at other values."""
        self._unknown.clear()

    def constant(self, value: Value) -> ElementsAttr | None:
        """All of a value, in amortised constant time."""
        found = self.remembered.get(value)
        if found is not None or value in self._unknown:
            return found
        if value.op is None or not _may_give_a_constant(value.op.name):
            return None
        chain: dict[Value, None] = {}
        source: Value | None = value
        while source is not None and source not in chain and source not in self._unknown:
            chain[source] = None
            found = self.remembered.get(source) or _literal(source)
            if found is not None:
                self.remembered.update(dict.fromkeys(chain, found))
                return found
            source = seen_through(source)
        self._unknown.update(chain)
        return None

    def shape(self, value: Value) -> Shape:
        return value.type.shape

    def held(self, value: Value) -> tuple[Type, ...]:
        """The subtypes of a resource or variant, which count only if all are ranked."""
        subtypes = value.type.subtypes
        return subtypes if all(subtype.shape is not None for subtype in subtypes) else ()

    def sizes(self, value: Value) -> Shape:
        """The shape that a vector spells, as far as its elements can be traced."""
        rank = vector_length(value)
        if value.op is None or rank is None or rank > MAX_RANK:
            return None
        elements = [self._element(value, index) for index in range(rank)]
        return tuple(None if element is None or element < 0 else element for element in elements)

    def _element(self, vector: Value, index: int) -> Size:
        """Trace one element. As in TensorFlow, a vector on the way keeps the answer that it gave before."""
        source: ElementSource = (vector, index)
        if (found := self._elements.get((vector, index))) is not None:
            return found
        trail: dict[tuple[Value, int], None] = {}
        while isinstance(source, tuple):
            vector, index = source
            if vector.op is None or source in trail or (trail and source in self._elements):
                source = self._elements.get(source)
            else:
                trail[source] = None
                source = self._element_source(vector.op, vector, index)
        self._elements.update(dict.fromkeys(trail, source))
        return source

    def _element_source(self, op: Operation, vector: Value, index: int) -> ElementSource:
        if is_constant(op):
            return element_at(literal_integers(vector), index)
        trace = TRACE_ELEMENT.find(op.name)
        return trace(self, op, index) if trace else None
