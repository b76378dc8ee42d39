"""Make the location of every op and block argument unknown."""

from tfopt.ir import UNKNOWN_LOC, Operation


def run(root: Operation) -> None:
    for op in root.walk():
        op.where = UNKNOWN_LOC
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    argument.where = UNKNOWN_LOC
