"""Passes on variables, on the forms of control flow, and on stacks, tensor arrays and tensor lists."""
