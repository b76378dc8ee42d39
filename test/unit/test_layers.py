"""The layers in the table of docs/architecture.md, and what the engines among them may know."""

import ast
import graphlib
import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENGINES = ("opdefs", "syntax", "analysis", "interpreter", "inference", "rewrite")


def depths():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \|", page.split("## Layers")[1].split("\n## ")[0])
    return {name: depth for depth, name in enumerate(rows)}


@cache
def modules():
    """The syntax tree of each module, by its dotted name."""
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            path.read_text(encoding="utf-8")
        )
        for path in sorted(ROOT.glob("tfopt/**/*.py"))
    }


def running_nodes(tree):
    """All of a module but what is there for annotations alone."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            continue
        yield node
        yield from running_nodes(node)


def imports(name):
    for node in running_nodes(modules()[name]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in modules())
        elif isinstance(node, ast.ImportFrom) and node.module in modules():
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in modules() else node.module


def layer(name):
    return name.partition(".")[2].partition(".")[0]


def test_every_package_has_a_layer():
    assert {path.parent.name for path in ROOT.glob("tfopt/*/__init__.py")} == depths().keys()


def test_no_package_imports_from_a_later_layer():
    depth = depths()
    upward = [
        f"{name} imports {other}"
        for name in modules()
        for other in imports(name)
        if layer(name) in depth and depth.get(layer(other), -1) > depth[layer(name)]
    ]
    assert sorted(set(upward)) == []


def test_no_modules_import_each_other_in_a_circle():
    try:
        graphlib.TopologicalSorter({name: set(imports(name)) - {name} for name in modules()}).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


def strings_in_code(tree):
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_engines_name_no_tf_op():
    named = [
        f"{name} names {text!r}"
        for name, tree in modules().items()
        if layer(name) in ENGINES
        for text in strings_in_code(tree)
        if re.fullmatch(r"tf\.?|tf\._?[A-Z].*|tf_(device|saved_model)\..*", text)
    ]
    assert sorted(set(named)) == []


def type_names(tree):
    """Those of the public classes and type aliases that a module defines."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                if re.fullmatch(r"[A-Z][a-z]\w*", name):
                    yield name


def test_the_name_of_a_type_means_one_thing():
    homes = {}
    for module, tree in modules().items():
        for name in type_names(tree):
            homes.setdefault(name, []).append(module)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}


def test_the_page_names_only_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    folders = ("tfopt", "scripts", "test/unit", "bench", "examples")
    paths = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = set(re.findall(r"`([\w/]+\.py)`", page))
    assert sorted(name for name in named if not any(path.endswith(f"/{name}") for path in paths)) == []
