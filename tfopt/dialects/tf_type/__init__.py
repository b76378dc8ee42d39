"""TensorFlow's types and attributes. It has no ops."""

from tfopt.opdefs import Dialect

TF_TYPE = Dialect("tf_type", package=__name__)
