"""Evaluating ops with the kernels that their dialects give, and folding, which is a policy on top of that."""
