"""The kernels of HLO ops. Where the specification leaves a result open, they give that of XLA."""
