"""Stacks, tensor arrays and tensor lists become buffers: tensors with a row for each element."""
