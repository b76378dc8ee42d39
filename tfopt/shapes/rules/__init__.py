"""The shape rules, in one module for each family of ops."""

from functools import cache
from importlib import import_module

from tfopt.shapes.node import Rule, RuleTable

FAMILIES = {
    "elementwise": "Element-wise",
    "arrays": "Arrays",
    "slicing": "Slicing, gathering and scattering",
    "algebraic": "Products and reductions",
    "windows": "Convolution and pooling",
    "layers": "Normalisation, losses and images",
    "state": "Variables, tables, queues and datasets",
    "lists": "Tensor lists",
    "sources": "Constants, inputs and random numbers",
    "flow": "Control flow",
    "parsing": "Parsing and ragged tensors",
}
"""The title of each module. They load in this order, as far as needed."""


def rules_of(family: str) -> RuleTable:
    table: RuleTable = import_module(f"{__name__}.{family}").SHAPES
    return table


@cache
def rule_for(name: str) -> Rule | None:
    return next((table[name] for table in map(rules_of, FAMILIES) if name in table), None)
