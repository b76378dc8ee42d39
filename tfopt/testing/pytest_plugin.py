"""Let pytest collect lit tests. Nothing more is loaded unless a project sets `tfopt_lit_paths`."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("tfopt_lit_paths", "folders or files that hold lit tests", type="paths")
    parser.addini(
        "tfopt_lit_suffixes", "which files are lit tests (default: .mlir .pbtxt .test)", type="args"
    )
    parser.addini("tfopt_lit_strict", "fail the lit tests that have dead checks", type="bool", default=False)
    parser.addini("tfopt_lit_timeout", "seconds that a lit test may take (default: no limit)", default="0")
    parser.addini("tfopt_lit_features", "features for REQUIRES, UNSUPPORTED and XFAIL", type="args")
    parser.addini("tfopt_lit_params", "NAME=value, for lit_config.params", type="args")
    parser.addini("tfopt_lit_search_path", "folders to put first on the PATH of lit tests", type="paths")
    parser.addini("tfopt_lit_configs", "run lit.cfg.py and its like", type="bool", default=True)


def pytest_configure(config: pytest.Config) -> None:
    if config.getini("tfopt_lit_paths"):
        from tfopt.testing.lit.pytest_items import LitPlugin

        config.pluginmanager.register(LitPlugin(config), "tfopt-lit-collector")
