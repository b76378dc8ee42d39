"""Give ops the data format that suits the module's GPUs, and surround them with transposes.

    Conv2D(%x, %w) in NHWC     =>     Transpose(Conv2D(Transpose(%x), %w)) in NCHW

The GPUs are those of `tf.devices`; without any, only `force-data-format` has an effect. The ops are
`tf.BiasAdd`, `tf.MaxPool`, `tf.Conv2D` with its gradients, and the batch norms. A `tf.BiasAdd` must be known
to have rank 4. Mind that TensorFlow runs few of them on a CPU in NCHW.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from tfopt import quirks
from tfopt.dialects.tf.device_lists import listed_devices
from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.rewriting import vector
from tfopt.ir import F16, F32, I64, Attribute, Builder, Operation, StringAttr
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import may_have_rank
from tfopt.passes.layout.permutations import (
    INTO_FORMAT,
    OTHER_FORMAT,
    data_format,
    has_lists_for_four_axes,
    permuted_type,
    switch_format,
    transpose,
)

_FIRST_WITH_TENSOR_CORES = 7


def _fast_or_nchw(operand: int) -> Callable[[Operation, bool], str]:
    """Tensor cores are fastest on `f16` with the channels last."""

    def choose(op: Operation, has_tensor_cores: bool) -> str:
        return "NHWC" if has_tensor_cores and op.operands[operand].type.element is F16 else "NCHW"

    return choose


def _for_batch_norm(op: Operation, has_tensor_cores: bool) -> str:
    return _fast_or_nchw(0)(op, has_tensor_cores) if op.flag("is_training", True) else data_format(op)


def _for_convolution(op: Operation, has_tensor_cores: bool) -> str:
    """A 1x1 convolution is a matrix product if the channels are last."""
    image, filter = op.operand_types
    if has_tensor_cores and image.element is F16:
        return "NHWC"
    if image.element not in (F32, F16) or filter.shape is None or filter.rank != 4:
        return data_format(op)
    steps = OpView(op).integers("strides") + OpView(op).integers("dilations")
    return "NHWC" if {*filter.shape[:2], *steps} == {1} else "NCHW"


class _Layout(NamedTuple):
    """What follows an op's data format, and which format it prefers, given whether there are tensor cores."""

    preferred: Callable[[Operation, bool], str]
    images: tuple[int, ...] = (0,)
    gives_image: bool = True
    sizes: int | None = None
    """The operand that is the shape of the result."""


_LAYOUTS = {
    "tf.BiasAdd": _Layout(lambda op, has_tensor_cores: "NHWC"),
    "tf.MaxPool": _Layout(lambda op, has_tensor_cores: "NCHW"),
    "tf.Conv2D": _Layout(_for_convolution),
    "tf.Conv2DBackpropInput": _Layout(_fast_or_nchw(1), images=(2,), sizes=0),
    "tf.Conv2DBackpropFilter": _Layout(_fast_or_nchw(0), images=(0, 2), gives_image=False, sizes=1),
    "tf.FusedBatchNormV2": _Layout(_for_batch_norm),
    "tf.FusedBatchNormV3": _Layout(_for_batch_norm),
    "tf.FusedBatchNormGradV3": _Layout(_fast_or_nchw(1), images=(0, 1)),
}


def run(function: Operation, *, force_data_format: str = "") -> bool:
    module = function.enclosing("builtin.module")
    gpus = [facts for name, facts in (listed_devices(module) if module else []) if name.type == "GPU"]
    has_tensor_cores = all(map(_has_tensor_cores, gpus))
    changed = False
    for op in function.walk(*_LAYOUTS):
        layout = _LAYOUTS[op.name]
        target = force_data_format
        if not target and gpus and _may_run_on_gpu(op):
            target = layout.preferred(op, has_tensor_cores)
        if OTHER_FORMAT.get(data_format(op)) == target and _has_four_axes(op, layout):
            _convert(op, layout, target)
            changed = True
    return changed


def _has_tensor_cores(facts: Attribute | None) -> bool:
    found = re.match(r"#tf_type\.gpu_device_metadata<.*\bcc_major\s*=\s*(\d{1,9})", str(facts), re.DOTALL)
    return found is not None and int(found[1]) >= _FIRST_WITH_TENSOR_CORES


def _may_run_on_gpu(op: Operation) -> bool:
    device = parse_device(op.string("device", ""))
    return device is not None and device.type in (None, "GPU")


def _has_four_axes(op: Operation, layout: _Layout) -> bool:
    types = [op.operands[index].type for index in layout.images] + [op.results[0].type]
    if op.name == "tf.BiasAdd" and all(type.rank is None for type in types):
        return False
    return all(may_have_rank(type, 4) for type in types) and has_lists_for_four_axes(op)


def _convert(op: Operation, layout: _Layout, target: str) -> None:
    source = data_format(op)
    there, back = INTO_FORMAT[target], INTO_FORMAT[source]
    before, after = Builder.before(op), Builder.after(op)
    switch_format(op, writes_defaults=True)
    if layout.sizes is not None and (layout.gives_image or quirks.enabled()):  # a filter has one layout
        sizes = op.operands[layout.sizes]
        formats = {"src_format": StringAttr(source), "dst_format": StringAttr(target)}
        op.set_operand(layout.sizes, before.value("tf.DataFormatVecPermute", [sizes], sizes.type, formats))
    constant = before.const(vector(there, I64))
    for index in layout.images:
        op.set_operand(index, transpose(before, op.operands[index], constant, there))
    constant = after.const(vector(back, I64))
    if layout.gives_image:
        image = op.results[0]
        image.type = permuted_type(image.type, there)
        restored = transpose(after, image, constant, back)
        image.replace_uses(restored, only=lambda user: user is not restored.op)
