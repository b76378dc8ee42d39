"""What `toy.repeat` computes."""

import numpy as np

from tfopt import allowed_shape, require

from .. import TOY


@TOY.kernel("repeat")
def repeat(vector, *, times):
    require(vector.ndim == 1, "requires a vector")
    allowed_shape([vector.size * times])
    return np.tile(vector, times)
