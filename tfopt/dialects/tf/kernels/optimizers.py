"""The updates of optimizers, on resource or reference variables, for all rows or for some.

A rule gets the op's operands and attributes by their names in the registry, and changes its copies of the
variables in place.
"""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernel_attributes import registered_attributes
from tfopt.dialects.tf.kernels.numbers import rounded, widened
from tfopt.dialects.tf.kernels.operands import read_vector, require_indices, require_shape
from tfopt.dialects.tf.kernels.variables import value_of, variable_of
from tfopt.dialects.tf.registry import find_op
from tfopt.interpreter.data import Datum
from tfopt.interpreter.kernels import inexact, takes_references
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require

_Rule = Callable[[SimpleNamespace], None]
_FORMS = ("Apply", "ResourceApply", "SparseApply", "ResourceSparseApply")


def _rule(*names: str) -> Callable[[_Rule], _Rule]:
    """Make the kernels of all the forms that these optimizers have."""

    def register(rule: _Rule) -> _Rule:
        for definition in filter(None, (find_op(form + name) for name in names for form in _FORMS)):
            count = sum(each.is_ref or each.dtype == "DT_RESOURCE" for each in definition.inputs)
            operands = [each.name.replace("delta", "grad") for each in definition.inputs]
            TF.kernel(definition.name)(takes_references(count)(inexact(_kernel(rule, operands, count))))
        return rule

    return register


def _kernel(rule: _Rule, names: Sequence[str], count: int) -> Callable[..., list[Datum]]:
    def kernel(op: OpView, *operands: Datum) -> list[Datum]:
        given = dict(zip(names[count:], operands[count:], strict=True))
        gradient, indices = given.pop("grad"), given.pop("indices", None)
        slots = {
            name: np.array(widened(value_of(each, gradient.dtype)))
            for name, each in zip(names, operands[:count], strict=False)
        }
        shape = slots["var"].shape
        for name, value in (slots | given).items():
            require_shape(value, name, shape if name in slots else ())
        settings = {**registered_attributes(op), **{name: widened(value) for name, value in given.items()}}
        for part, change in _parts(shape, widened(gradient), indices):
            rule(
                SimpleNamespace(**settings, **{name: slot[part] for name, slot in slots.items()}, grad=change)
            )
        for operand, slot in zip(operands, slots.values(), strict=False):
            variable_of(operand).value = rounded(slot, gradient)
        return [operands[0]] * len(op.results)

    return kernel


def _parts(shape: tuple[int, ...], gradient: Array, indices: Array | None) -> list[tuple[Any, Array]]:
    """Indices that give views of a variable, each with its gradient. A row may come up again."""
    if indices is None:
        require_shape(gradient, "the gradient", shape)
        return [(..., gradient)]
    require(shape, "requires a variable of at least rank 1")
    rows = read_vector(indices, "the indices")
    require_shape(gradient, "the gradient", (len(rows), *shape[1:]))
    require_indices(indices, shape[0])
    return [((row, ...), change) for row, change in zip(rows, gradient, strict=True)]


def _shrunk(x: Array, amount: Array) -> Any:
    """Moved toward 0, but not past it."""
    return np.sign(x) * np.maximum(np.abs(x) - amount, 0)


@_rule("GradientDescent")
def gradient_descent(step: SimpleNamespace) -> None:
    step.var -= step.alpha * step.grad


@_rule("ProximalGradientDescent")
def proximal_gradient_descent(step: SimpleNamespace) -> None:
    step.var[...] = _shrunk(step.var - step.alpha * step.grad, step.alpha * step.l1) / (
        1 + step.alpha * step.l2
    )


@_rule("Momentum")
def momentum(step: SimpleNamespace) -> None:
    step.accum[...] = step.accum * step.momentum + step.grad
    step.var -= step.lr * (step.grad + step.accum * step.momentum if step.use_nesterov else step.accum)


@_rule("KerasMomentum")
def keras_momentum(step: SimpleNamespace) -> None:
    step.accum[...] = step.accum * step.momentum - step.lr * step.grad
    step.var += step.accum * step.momentum - step.lr * step.grad if step.use_nesterov else step.accum


@_rule("Adagrad", "AdagradV2")
def adagrad(step: SimpleNamespace) -> None:
    if step.update_slots:
        step.accum += step.grad**2
    step.var -= step.lr * step.grad / (np.sqrt(step.accum) + getattr(step, "epsilon", 0))


@_rule("ProximalAdagrad")
def proximal_adagrad(step: SimpleNamespace) -> None:
    step.accum += step.grad**2
    step.alpha = step.lr / np.sqrt(step.accum)
    proximal_gradient_descent(step)


@_rule("AdagradDA")
def dual_averaging(step: SimpleNamespace) -> None:
    step.gradient_accumulator += step.grad
    step.gradient_squared_accumulator += step.grad**2
    scale = step.l2 * step.global_step * step.lr + np.sqrt(step.gradient_squared_accumulator)
    step.var[...] = -step.lr * _shrunk(step.gradient_accumulator, step.l1 * step.global_step) / scale


@_rule("Adadelta")
def adadelta(step: SimpleNamespace) -> None:
    step.accum += (step.grad**2 - step.accum) * (1 - step.rho)
    update = np.sqrt((step.accum_update + step.epsilon) / (step.accum + step.epsilon)) * step.grad
    step.var -= step.lr * update
    step.accum_update += (update**2 - step.accum_update) * (1 - step.rho)


@_rule("RMSProp", "CenteredRMSProp")
def rms_prop(step: SimpleNamespace) -> None:
    step.ms += (step.grad**2 - step.ms) * (1 - step.rho)
    variance = step.ms
    if hasattr(step, "mg"):
        step.mg += (step.grad - step.mg) * (1 - step.rho)
        variance = variance - step.mg**2
    step.mom[...] = step.mom * step.momentum + step.lr * step.grad / np.sqrt(variance + step.epsilon)
    step.var -= step.mom


@_rule("Adam", "AdamWithAmsgrad")
def adam(step: SimpleNamespace) -> None:
    step.m += (step.grad - step.m) * (1 - step.beta1)
    step.v += (step.grad**2 - step.v) * (1 - step.beta2)
    variance = np.maximum(step.vhat, step.v, out=step.vhat) if hasattr(step, "vhat") else step.v
    direction = step.m
    if getattr(step, "use_nesterov", False):
        direction = step.grad * (1 - step.beta1) + step.beta1 * step.m
    rate = step.lr * np.sqrt(1 - step.beta2_power) / (1 - step.beta1_power)
    step.var -= direction * rate / (np.sqrt(variance) + step.epsilon)


@_rule("AdaMax")
def ada_max(step: SimpleNamespace) -> None:
    step.m += (step.grad - step.m) * (1 - step.beta1)
    step.v[...] = np.maximum(step.beta2 * step.v, np.abs(step.grad))
    step.var -= step.lr / (1 - step.beta1_power) * step.m / (step.v + step.epsilon)


@_rule("AddSign", "PowerSign")
def by_signs(step: SimpleNamespace) -> None:
    step.m += (step.grad - step.m) * (1 - step.beta)
    agreement = step.sign_decay * np.sign(step.grad) * np.sign(step.m)
    scale = np.exp(step.logbase * agreement) if hasattr(step, "logbase") else step.alpha + agreement
    step.var -= step.lr * scale * step.grad


@_rule("Ftrl", "FtrlV2")
def follow_the_regularized_leader(step: SimpleNamespace) -> None:
    factor = step.lr if step.multiply_linear_by_lr else 1
    before = step.accum**-step.lr_power / step.lr
    step.accum += step.grad**2
    after = step.accum**-step.lr_power / step.lr
    shrinkage = 2 * getattr(step, "l2_shrinkage", 0)
    step.linear += factor * (step.grad + (shrinkage - after + before) * step.var)
    step.var[...] = -_shrunk(step.linear, factor * step.l1) / (factor * (after + 2 * step.l2))
