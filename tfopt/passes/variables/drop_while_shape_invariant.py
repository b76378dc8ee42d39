"""Remove `shape_invariant` from every loop, so that shape inference may give it its operands' shapes.

    "tf.While"(%x) <{..., shape_invariant}>     =>     "tf.While"(%x) <{...}>

Types stay. Run it only where the shapes of loop variables do not change from one iteration to the next.
"""

from tfopt.ir import Operation


def run(root: Operation) -> bool:
    loops = [op for op in root.walk("tf.While", "tf.WhileRegion") if op.has_attr("shape_invariant")]
    for loop in loops:
        loop.remove_attr("shape_invariant")
    return bool(loops)
