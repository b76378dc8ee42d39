"""Running ops with the kernels that their dialects give, and folding, which is a policy on top of that.

`kernels` says what a kernel is, `policy` how it declines, and `running.run_op` runs one op on arrays.
`evaluation` does that for constants, and `folding` decides whether they replace the op.
`planning` runs whole regions and functions, on a `machine`, with the values that `data` describes.
"""
