"""Evaluators: TensorFlow's CPU kernels, written with numpy."""

KERNELS: dict[str, object] = {}
