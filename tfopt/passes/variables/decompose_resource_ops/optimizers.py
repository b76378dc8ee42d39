"""The update rules of optimizers. The order of operands and steps is TensorFlow's, and shows."""

from tfopt.dialects.tf.rewriting import carried
from tfopt.ir import Operation
from tfopt.passes.variables.decompose_resource_ops.formulas import Formula, Slot, update
from tfopt.rewrite.rule_set import RuleSet

RULES = RuleSet()


@RULES.on("tf.AssignAddVariableOp")
@update
def assign_add(op: Operation, var: Slot, change: Formula) -> None:
    var.assign(var.read() + change)


@RULES.on("tf.AssignSubVariableOp")
@update
def assign_sub(op: Operation, var: Slot, change: Formula) -> None:
    var.assign(var.read() - change)


@RULES.on("tf.ResourceApplyGradientDescent")
@update
def gradient_descent(op: Operation, var: Slot, rate: Formula, grad: Formula) -> None:
    var.assign(var.read() - rate * grad)


@RULES.on("tf.ResourceApplyMomentum")
@update
def momentum(op: Operation, var: Slot, accum: Slot, rate: Formula, grad: Formula, mu: Formula) -> None:
    new_accum = accum.read() * mu + grad
    accum.assign(new_accum)
    var.subtract(grad * rate + new_accum * (mu * rate) if op.flag("use_nesterov") else new_accum * rate)


@RULES.on("tf.ResourceApplyKerasMomentum")
@update
def keras_momentum(op: Operation, var: Slot, accum: Slot, rate: Formula, grad: Formula, mu: Formula) -> None:
    decayed = accum.read() * mu
    step = grad * rate
    new_accum = decayed - step
    accum.assign(new_accum)
    var.add(new_accum * mu - step if op.flag("use_nesterov") else new_accum)


@RULES.on("tf.ResourceApplyAdagradV2")
@update
def adagrad_v2(op: Operation, var: Slot, accum: Slot, rate: Formula, epsilon: Formula, grad: Formula) -> bool:
    if not op.flag("update_slots", default=True):
        return False
    _adagrad_step(var, accum, rate, grad, epsilon)
    return True


def _adagrad_step(var: Slot, accum: Slot, rate: Formula, grad: Formula, epsilon: Formula | None) -> None:
    new_accum = accum.read() + grad * grad
    step, root = rate * grad, new_accum.apply("Sqrt")
    var.subtract(step / (root if epsilon is None else root + epsilon))
    accum.assign(new_accum)


@RULES.on("tf.ResourceApplyAdagrad")
@update
def adagrad(op: Operation, var: Slot, accum: Slot, rate: Formula, grad: Formula) -> None:
    """It has no epsilon. One that leaves its accumulator alone becomes the second version."""
    if op.flag("update_slots", default=True):
        _adagrad_step(var, accum, rate, grad, None)
        return
    operands = [*op.operands[:3], grad.constant(0).value, grad.value]
    attributes = carried(op, "use_locking", "update_slots")
    var.tf.op("ResourceApplyAdagradV2", *operands, types=(), attributes=attributes)


@RULES.on("tf.ResourceApplyProximalAdagrad")
@update
def proximal_adagrad(
    op: Operation, var: Slot, accum: Slot, rate: Formula, l1: Formula, l2: Formula, grad: Formula
) -> None:
    one, zero = grad.constant(1), grad.constant(0)
    new_accum = accum.read() + grad.apply("Square")
    step = rate * new_accum.apply("Rsqrt")
    moved = var.read() - grad * step
    shrunk = moved.apply("Sign") * (moved.apply("Abs") - step * l1).apply("Maximum", zero)
    chosen = l1.apply("Greater", zero).apply("SelectV2", shrunk, moved)
    var.assign(chosen / one.apply("Add", step * l2))
    accum.assign(new_accum)


@RULES.on("tf.ResourceApplyAdam")
@update
def adam(op: Operation, var: Slot, mean: Slot, variance: Slot, *operands: Formula) -> None:
    beta1_power, beta2_power, rate, beta1, beta2, epsilon, grad = operands
    one = grad.constant(1)
    step = rate * ((one - beta2_power).apply("Sqrt") / (one - beta1_power))
    new_mean = beta1 * mean.read() + (one - beta1) * grad
    new_variance = beta2 * variance.read() + (one - beta2) * grad.apply("Square")
    direction = new_mean * beta1 + (one - beta1) * grad if op.flag("use_nesterov") else new_mean
    var.subtract(step * direction / (new_variance.apply("Sqrt") + epsilon))
    mean.assign(new_mean)
    variance.assign(new_variance)


@RULES.on("tf.ResourceApplyRMSProp")
@update
def rms_prop(op: Operation, var: Slot, square: Slot, moment: Slot, *operands: Formula) -> None:
    rate, rho, mu, epsilon, grad = operands
    one = grad.constant(1)
    new_square = square.read() * rho + grad.apply("Square") * (one - rho)
    square.assign(new_square)
    new_moment = mu * moment.read() + rate * grad / (new_square + epsilon).apply("Sqrt")
    moment.assign(new_moment)
    var.subtract(new_moment)


@RULES.on("tf.ResourceApplyCenteredRMSProp")
@update
def centered_rms_prop(
    op: Operation, var: Slot, mean: Slot, square: Slot, moment: Slot, *operands: Formula
) -> None:
    rate, rho, mu, epsilon, grad = operands
    one = grad.constant(1)
    new_square = grad * grad * (one - rho) + square.read() * rho
    square.assign(new_square)
    new_mean = grad * (one - rho) + mean.read() * rho
    mean.assign(new_mean)
    decayed = mu * moment.read()
    new_moment = decayed + rate * grad / (new_square - new_mean.apply("Square") + epsilon).apply("Sqrt")
    moment.assign(new_moment)
    var.subtract(new_moment)


@RULES.on("tf.ResourceApplyFtrl")
@update
def ftrl(op: Operation, var: Slot, accum: Slot, linear: Slot, grad: Formula, *others: Formula) -> None:
    """The second version, with no shrinkage."""
    operands = [*op.operands[:-1], grad.constant(0).value, op.operands[-1]]
    attributes = carried(op, "use_locking", "multiply_linear_by_lr")
    var.tf.op("ResourceApplyFtrlV2", *operands, types=(), attributes=attributes)


@RULES.on("tf.ResourceApplyFtrlV2")
@update
def ftrl_v2(op: Operation, var: Slot, accum: Slot, linear: Slot, *operands: Formula) -> None:
    grad, rate, l1, l2, shrinkage, power = operands
    one, two = grad.constant(1), grad.constant(2)
    shrunk = grad + two * (shrinkage * var.read())
    new_accum = accum.read() + grad.apply("Square")
    if op.flag("multiply_linear_by_lr"):
        linear.add(shrunk * rate - (new_accum**-power - accum.read() ** -power) * var.read())
        quadratic = new_accum**-power / one + two * l2 * rate
        lowest = -(l1 * rate)
        clipped = linear.read().apply("ClipByValue", lowest, l1 * rate)
    else:
        linear.add(shrunk - (new_accum**-power - accum.read() ** -power) / rate * var.read())
        quadratic = new_accum**-power / rate + two * l2 * one
        lowest = -l1
        clipped = linear.read().apply("ClipByValue", lowest, l1)
    var.assign((clipped - linear.read()) / quadratic)
    accum.assign(new_accum)
