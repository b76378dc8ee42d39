"""Kernels lie apart from their families, so that only a run that computes loads numpy."""
