"""MLIR's global variables, and its plain functions. Ops without a row are read in generic form."""

from tfopt.opdefs import Dialect

ML_PROGRAM = Dialect("ml_program", package=__name__, is_open=True, is_inlinable=True)

GLOBAL = "ml_program.global"
LOAD = "ml_program.global_load"
STORE = "ml_program.global_store"

TENSOR_PREFIX = "global_ml_"
VARIABLE_PREFIX = "vars."
"""What the lowerings put before the name of a global tensor, and of a variable."""
