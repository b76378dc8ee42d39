"""TensorFlow's ops. Each family of `ops.table` has a file here, and its kernels next door in `kernels`."""

from tfopt.opdefs import Dialect, Trait

TF = Dialect(
    "tf",
    package=__name__,
    types_moved_to="tf_type",
    is_open=True,
    is_inlinable=True,
    constant="tf.Const",
    traits=[Trait.PropagatesShapes, Trait.TakesRefinedOperands],
)
