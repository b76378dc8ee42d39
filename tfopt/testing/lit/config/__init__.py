"""Run `lit.cfg.py` and its like.

`objects` has the `config` and `lit_config` that those files are given, `imports` the `lit` package that they
import, and `llvm` its `lit.llvm`. `loading` runs a file, and turns what it set into `SuiteSettings`.
"""
