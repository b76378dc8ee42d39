"""Run `tfopt` on a fixed sample, in the process from which they are forked.

Python specializes code only after it has run several times, and regular expressions compile on first
use. A fork that does either also copies the pages it changes, which takes longer than a small test.
"""

import io
import os
import tempfile
from contextlib import redirect_stderr
from importlib import import_module

from tfopt.testing.lit.tools import MODULES

_ROUNDS = 8
_SAMPLE = """\
// A comment.
func.func @sample(%x: tensor<?x3xi32>, %y: tensor<*xi32>) -> (tensor<*xi32>, tensor<i32>) {
  %c = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.IdentityN"(%x, %c) : (tensor<?x3xi32>, tensor<i32>) -> (tensor<?x3xi32>, tensor<i32>)
  %1 = "tf.Add"(%0#0, %y) {device = "", _n = 1} : (tensor<?x3xi32>, tensor<*xi32>) -> tensor<*xi32>
  return %1, %c : tensor<*xi32>, tensor<i32>
}
"""


def rehearse() -> bool:
    """Say whether every round succeeded."""
    main = import_module(MODULES["tfopt"]).main
    with tempfile.NamedTemporaryFile("w") as sample, redirect_stderr(io.StringIO()):
        print(_SAMPLE, file=sample, flush=True)
        return all(main([sample.name, "-o", os.devnull]) == 0 for _ in range(_ROUNDS))
