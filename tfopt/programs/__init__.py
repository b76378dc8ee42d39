"""Whole programs as things to call with named arrays, and whether two of them compute the same.

`program` says what a program is, and `functions` makes one of a module. `agreement` compares two on the
inputs that `sampling` draws. Importing any of them loads numpy, but for `settings`.
"""
