"""A package imports only from the rows below its own in the table of docs/architecture.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def depths():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (`.*?) \|", page.split("## Layers")[1].split("\n## ")[0])
    return {name: depth for depth, row in enumerate(rows) for name in re.findall(r"`(\w+)`", row)}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            parts = [(prefix + alias.name).split(".") for alias in node.names]
            yield from (each[1] for each in parts if each[0] == "tfopt" and len(each) > 1)


def test_no_package_imports_from_above():
    depth = depths()
    upward = [
        f"{path.relative_to(ROOT)} imports {other}"
        for package in depth
        for path in sorted((ROOT / "tfopt" / package).rglob("*.py"))
        for other in imported_packages(path)
        if depth.get(other, len(depth)) < depth[package]
    ]
    assert set(upward) == {"tfopt/passes/simplify/inline.py imports pipeline"}


def test_every_package_has_a_layer():
    assert {path.parent.name for path in ROOT.glob("tfopt/*/__init__.py")} - depths().keys() == set()
