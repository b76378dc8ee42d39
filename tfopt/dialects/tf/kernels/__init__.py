"""What TensorFlow's CPU kernels compute, in numpy, in one module for each family of `ops.table`.

`tfopt.interpreter.kernels` says what a kernel is. `operands`, `numbers` and `sliding` have what they share.
"""
