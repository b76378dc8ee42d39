"""A small plugin with one of everything. Importing this package registers its dialect."""

from tfopt import Dialect, Option, Pass

from .tiles import raise_tiles

TOY = Dialect("toy", package=__name__)

PASSES = [
    Pass(
        "toy-raise-tiles",
        raise_tiles,
        "Turn tf.Tile of a vector into toy.repeat",
        Option("at-least", 0, "Leave alone the tiles with fewer copies"),
        on="func.func",
    )
]
