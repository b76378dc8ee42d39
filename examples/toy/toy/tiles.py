"""The pass `-toy-raise-tiles`: a rule of its own, which the greedy driver applies."""

from tfopt import RuleSet, Splat, apply_greedily


def raise_tiles(function, *, at_least):
    """tf.Tile(x, [n])  =>  toy.repeat(x, n), where x is known to be a vector"""
    rules = RuleSet()

    @rules.on("tf.Tile")
    def tile_of_vector(op, rewriter):
        match op.operands:
            case [x, Splat(times)] if times >= max(at_least, 0) and _is_vector_of(x, op.result.type.element):
                return rewriter.create("toy.repeat", x, like=op, attributes={"times": times})
        return None

    apply_greedily(function, rules)


def _is_vector_of(value, element):
    shape = value.type.shape
    return shape is not None and len(shape) == 1 and value.type.element is element
