"""They run as their CHLO twins do."""

import math

import numpy as np

from tfopt.dialects.chlo.kernels.ops import top_k
from tfopt.dialects.mhlo import MHLO
from tfopt.dialects.tf.kernels.numbers import elementwise, precise
from tfopt.interpreter.kernels import inexact

MHLO.kernel("erf")(inexact(elementwise(np.vectorize(math.erf, [float]), precise)))
MHLO.kernel("topk")(top_k)
