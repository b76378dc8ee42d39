"""Recurrent cells that are one op."""

from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import widened
from tfopt.dialects.tf.kernels.operands import read_scalar, require_indices, require_rank, require_shape
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView


def _sigmoid(x: Array) -> Any:
    return 1 / (1 + np.exp(-x))


def _read_cell(x: Array, state: Array) -> tuple[int, int]:
    """The width of the input and the state together, and that of the state."""
    require_certain(lambda: False, "a recurrent cell")
    require_rank(x, "x", 2)
    require_rank(state, "the state", 2)
    require_shape(state, "the state", (len(x), state.shape[1]))
    return x.shape[1] + state.shape[1], state.shape[1]


@TF.kernel("LSTMBlockCell")
@inexact
def lstm_cell(
    op: OpView, *operands: Array, use_peephole: bool, cell_clip: float, forget_bias: float = 0
) -> list[Array]:
    x, cell, hidden, weights, *peepholes, bias = map(widened, operands)
    width, size = _read_cell(x, cell)
    require_shape(hidden, "h_prev", cell.shape)
    require_shape(weights, "w", (width, 4 * size))
    require_shape(bias, "b", (4 * size,))
    for each in peepholes:
        require_shape(each, "a peephole's weights", (size,))
    to_input, to_forget, to_output = peepholes if use_peephole else np.zeros(3, x.dtype)
    admit, candidate, forget, emit = np.split(np.hstack([x, hidden]) @ weights + bias, 4, 1)
    if op.name == "tf.BlockLSTMV2":
        candidate, forget = forget, candidate
    admit = _sigmoid(admit + cell * to_input)
    forget = _sigmoid(forget + forget_bias + cell * to_forget)
    candidate = np.tanh(candidate)
    cell = candidate * admit + cell * forget
    if cell_clip > 0:
        cell = cell.clip(-cell_clip, cell_clip)
    emit = _sigmoid(emit + cell * to_output)
    return [admit, cell, forget, emit, candidate, np.tanh(cell), np.tanh(cell) * emit]


@TF.kernel("BlockLSTM BlockLSTMV2")
@inexact
def lstm(
    op: OpView,
    length: Array,
    x: Array,
    cell: Array,
    hidden: Array,
    *weights: Array,
    use_peephole: bool,
    cell_clip: float,
    forget_bias: float = 0,
) -> list[Array]:
    """Results past the length are 0."""
    require_certain(lambda: False, "a recurrent cell")
    require_rank(x, "x", 3)
    steps = read_scalar(length, "seq_len_max")
    require_indices(length, len(x) + 1)
    results = np.zeros(allowed_shape([7, len(x), *cell.shape]), x.dtype)
    for step in range(steps):
        results[:, step] = lstm_cell(
            op,
            x[step],
            cell,
            hidden,
            *weights,
            use_peephole=use_peephole,
            cell_clip=cell_clip,
            forget_bias=forget_bias,
        )
        cell, hidden = results[1, step], results[-1, step]
    return list(results)


@TF.kernel("GRUBlockCell")
@inexact
def gru_cell(
    x: Array, hidden: Array, gate_weights: Array, weights: Array, gate_bias: Array, bias: Array
) -> list[Array]:
    width, size = _read_cell(x, hidden)
    require_shape(gate_weights, "w_ru", (width, 2 * size))
    require_shape(weights, "w_c", (width, size))
    require_shape(gate_bias, "b_ru", (2 * size,))
    require_shape(bias, "b_c", (size,))
    reset, update = np.split(_sigmoid(np.hstack([x, hidden]) @ gate_weights + gate_bias), 2, 1)
    candidate = np.tanh(np.hstack([x, hidden * reset]) @ weights + bias)
    return [reset, update, candidate, update * (hidden - candidate) + candidate]
