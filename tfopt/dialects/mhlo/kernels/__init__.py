"""The kernels of the ops that StableHLO lacks."""
