"""A small dialect with one of everything. Importing this package registers it."""

from tfopt.opdefs import Dialect

TOY = Dialect("toy", package=__name__)
