"""Compositions, on a long chain of custom ops and on one op with a long list."""

from scaling_cases import cases
from scaling_cases.text import chain, keep, main, op

_LIBRARY = """
tfr.func @tf__add_v2_(!tfr.tensor<T>, !tfr.tensor<T>) -> !tfr.tensor<T> attributes {T}
tfr.func @tf__total(%values: !tfr.tensor_list) -> !tfr.tensor {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = tfr.get_length %values -> index
  %first = tfr.get_element %values[%zero] : (!tfr.tensor_list, index) -> !tfr.tensor
  %total = scf.for %i = %zero to %count step %one iter_args(%sum = %first) -> !tfr.tensor {
    %value = tfr.get_element %values[%i] : (!tfr.tensor_list, index) -> !tfr.tensor
    %next = tfr.call @tf__add_v2(%sum, %value) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
    scf.yield %next : !tfr.tensor
  }
  tfr.return %total : !tfr.tensor
}
"""


def chain_of_custom_ops(size: int) -> str:
    return main([*chain("tf.Total", size // 8), keep([size // 8 - 1])], rest=_LIBRARY)


def long_list(size: int) -> str:
    return main([f"%0 = {op('tf.Total', ['%x'] * (size // 8))}", keep([0])], rest=_LIBRARY)


_INPUTS = [chain_of_custom_ops, long_list]
CASES = cases({"tfr-expand": _INPUTS, "tfr-decompose,tfr-raise-to-tf": _INPUTS})
