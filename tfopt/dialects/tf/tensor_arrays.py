"""Tensor arrays and stacks."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.queues import string_handle_shape

TF.shape("Stack")(string_handle_shape)
