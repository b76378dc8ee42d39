"""The rules that the arith dialect adds to `-canonicalize`."""
