"""The kernels of CHLO ops."""
