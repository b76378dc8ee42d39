"""Shape rules: the types of a tf op's results, from the types and values of its operands.

`ShapeRules(facts).infer(op)` gives the types, None if the op has no rule, or raises a `ShapeError` if
its operands or attributes do not fit. It never edits the IR. `facts` says what is known of values:

- `Facts` knows constants, and what it is told to `remember`. Shape inference uses it.
- `GraphFacts` also computes values on demand, as TensorFlow does when it builds a graph.

    rules = ShapeRules(GraphFacts(producer=2474))
    types = rules.infer(op)
"""

from tfopt.shapes.algebra import ShapeError
from tfopt.shapes.facts import Facts
from tfopt.shapes.graph_facts import GraphFacts
from tfopt.shapes.inference import ShapeRules

__all__ = ["Facts", "GraphFacts", "ShapeError", "ShapeRules"]
