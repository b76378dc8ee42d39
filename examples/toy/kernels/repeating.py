"""What `toy.repeat` computes."""

import numpy as np

from tfopt.interpreter.policy import allowed_shape
from tfopt.opdefs import require

from .. import TOY


@TOY.kernel("repeat")
def repeat(vector, *, times):
    require(vector.ndim == 1, "requires a vector")
    allowed_shape([vector.size * times])
    return np.tile(vector, times)
