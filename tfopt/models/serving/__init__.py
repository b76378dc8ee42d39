"""The *serving graph* of a model: what one signature, or some outputs, need, with the variables' values.

It is a GraphDef of its own. Its inputs and outputs have their final names, pinned inputs are constants,
tables fill themselves, and each variable has its value as an attribute. The passes that `serve` work on it.
"""
