"""The kernels of the tensor dialect."""
