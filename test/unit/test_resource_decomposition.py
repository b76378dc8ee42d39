"""Decomposed and promoted variable ops compute the same, on seeded shapes and attributes."""

import random

import numpy as np
import pytest

from tfopt.testing.results import assert_keeps_results

UPDATES = {
    "AssignAddVariableOp": ("vg", ""),
    "AssignSubVariableOp": ("vg", ""),
    "ResourceApplyGradientDescent": ("vsg", ""),
    "ResourceApplyMomentum": ("vvsgs", "use_nesterov"),
    "ResourceApplyKerasMomentum": ("vvsgs", "use_nesterov"),
    "ResourceApplyAdagrad": ("vvsg", ""),
    "ResourceApplyAdagradV2": ("vvssg", ""),
    "ResourceApplyProximalAdagrad": ("vvsssg", ""),
    "ResourceApplyAdam": ("vvvssssssg", "use_nesterov"),
    "ResourceApplyRMSProp": ("vvvssssg", ""),
    "ResourceApplyCenteredRMSProp": ("vvvvssssg", ""),
    "ResourceApplyFtrl": ("vvvgsssn", "multiply_linear_by_lr"),
    "ResourceApplyFtrlV2": ("vvvgssssn", "multiply_linear_by_lr"),
}
"""Each op's flag, and its operands: a variable, a gradient, a scalar, or a negative scalar."""


def tensor(shape, element="f32"):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def handle(shape):
    return f"tensor<!tf_type.resource<{tensor(shape)}>>"


def function(name, types, attributes="", result=""):
    names = [f"%arg{index}" for index in range(len(types))]
    arguments = ", ".join(f"{each}: {type}" for each, type in zip(names, types, strict=True))
    op = f'"tf.{name}"({", ".join(names)}) {{{attributes}}} : ({", ".join(types)}) -> ({result})'
    body = f"%0 = {op}\nreturn %0 : {result}" if result else f"{op}\nreturn"
    return f"func.func @main({arguments}) -> ({result}) {{\n{body}\n}}"


def assert_decomposes(name, text, arrays):
    inputs = {f"arg{index}": array for index, array in enumerate(arrays)}
    module = assert_keeps_results(text, "tf-device-decompose-resource-ops", inputs=inputs)
    assert not module.walk(f"tf.{name}")


@pytest.mark.parametrize("is_set", [False, True])
@pytest.mark.parametrize("name", UPDATES)
def test_an_update_gives_the_same_variables(name, is_set):
    kinds, flag = UPDATES[name]
    numbers = np.random.default_rng([len(name), is_set])
    shape = list(numbers.integers(1, 4, numbers.integers(0, 3)))
    types = {"v": handle(shape), "g": tensor(shape), "s": tensor([]), "n": tensor([])}
    ranges = {"v": (0.3, 0.5, shape), "g": (-2, 2, shape), "s": (0.1, 0.6, ()), "n": (-0.9, -0.1, ())}
    text = function(name, [types[kind] for kind in kinds], flag and f"{flag} = {str(is_set).lower()}")
    assert_decomposes(name, text, [numbers.uniform(*ranges[kind]).astype("f4") for kind in kinds])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["ResourceScatterAdd", "ResourceScatterUpdate", "ResourceGather"])
def test_rows_are_the_same(name, seed):
    chance, numbers = random.Random(seed), np.random.default_rng(seed)
    row, rows = (
        [chance.randint(1, 3) for _ in range(seed // 2)],
        chance.sample(range(5), chance.randint(1, 4)),
    )
    arrays = [numbers.random([5, *row], "f4"), np.int32(rows)]
    types = [handle([5, *row]), tensor([len(rows)], "i32")]
    if name == "ResourceGather":
        assert_decomposes(name, function(name, types, result=tensor([len(rows), *row])), arrays)
    else:
        updates = numbers.random([len(rows), *row] if seed % 2 else [], "f4")
        assert_decomposes(name, function(name, [*types, tensor(updates.shape)]), [*arrays, updates])


def test_a_promoted_variable_has_the_same_final_value():
    text = function("ResourceApplyMomentum", [handle([3]), handle([3]), tensor([]), tensor([3]), tensor([])])
    module = assert_keeps_results(text, "tf-device-decompose-resource-ops,tf-promote-resources-to-args")
    assert not module.walk("tf.ReadVariableOp", "tf.AssignVariableOp")
