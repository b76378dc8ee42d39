"""Make the location of every op and block argument unknown.

    "tf.Neg"(%x) loc("model.py":3:7)      =>      "tf.Neg"(%x) loc(unknown)

A model keeps the names of its nodes in locations, so afterwards it can be written only as MLIR.
"""

from tfopt.dialects.tf.model_marks import MODEL, STRIPPED
from tfopt.ir import UNIT, UNKNOWN_LOC, Operation


def run(root: Operation) -> bool:
    for module in (root, *root.ancestors()):
        if module.has_attr(MODEL):
            module.set_attr(STRIPPED, UNIT)
    for op in root.walk():
        op.where = UNKNOWN_LOC
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    argument.where = UNKNOWN_LOC
    return True
