"""No trait, row or hook of a dialect can be misspelled or misplaced and silently do nothing."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tfopt.errors import Error
from tfopt.opdefs import OpInfo, lookup, traits_of
from tfopt.opdefs.dialect import all_dialects
from tfopt.opdefs.traits import TRAITS

ROOT = Path(__file__).parents[2]

# In a process of its own, so that it sees every definition being made, whatever other tests have loaded.
LIST_DEFINITIONS = """
import importlib, json, pkgutil, sys
import tfopt.dialects
from tfopt.opdefs import Dialect

definitions = []
define = Dialect.on

def record(dialect, hook, *names):
    frame = sys._getframe()
    while not frame.f_globals["__name__"].startswith("tfopt.dialects."):
        frame = frame.f_back
    for word in " ".join(names).split() or [None]:
        op = word and f"{dialect.name}.{word}"
        definitions.append({
            "hook": hook.name,
            "op": op or f"every op of {dialect.name}",
            "has_row": op is None or dialect.table.row(op) is not None,
            "module": frame.f_globals["__name__"],
            "place": f"{dialect.package}.{hook.place.format(family=dialect.family_of(op or ''))}",
        })
    return define(dialect, hook, *names)

Dialect.on = record
for module in pkgutil.walk_packages(tfopt.dialects.__path__, "tfopt.dialects."):
    importlib.import_module(module.name)
json.dump(definitions, sys.stdout)
"""


@pytest.fixture(scope="module")
def definitions():
    listing = subprocess.check_output([sys.executable, "-c", LIST_DEFINITIONS], cwd=ROOT)
    found = json.loads(listing)
    assert {"verifier", "shape rule", "fold"} <= {each["hook"] for each in found}
    return found


def own_rows():
    return [
        (dialect, name) for dialect in all_dialects() if dialect.is_ours for name in dialect.table.names()
    ]


def test_every_trait_is_read():
    trees = [
        ast.parse(path.read_text(encoding="utf-8"))
        for path in ROOT.glob("tfopt/**/*.py")
        if path != ROOT / "tfopt/opdefs/traits.py"
    ]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    declared = {
        each
        for node in nodes
        if isinstance(node, ast.keyword) and node.arg == "traits"
        for each in ast.walk(node)
    }
    read = {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
        and getattr(node.value, "id", "") == "Trait"
        and node not in declared
    }
    assert sorted(TRAITS.keys() - read) == []


def test_every_row_parses_and_is_the_only_one_of_its_op():
    rows = own_rows()
    assert len(rows) == len(set(rows)) > 0
    for dialect, name in rows:
        assert name.startswith(f"{dialect.name}.")
        assert traits_of(name).keys() >= dialect.traits.keys()
        assert (lookup(name) is not None) == dialect.table.row(name).startswith("(")


def test_every_interface_names_operands_and_attributes_of_its_row():
    for info in filter(None, (lookup(name) for _, name in own_rows())):
        if info.interface:
            assert info.interface.group in ["", *(group.name for group in info.operands)], info.name
            assert set(info.interface.attributes) <= info.attributes.keys(), info.name


def test_every_op_with_a_hook_has_a_row(definitions):
    assert [f"{each['hook']} of {each['op']}" for each in definitions if not each["has_row"]] == []


def test_every_hook_is_defined_where_its_row_leads(definitions):
    misplaced = [
        f"the {each['hook']} of {each['op']} is in {each['module']}, not in {each['place']}"
        for each in definitions
        if not f"{each['module']}.".startswith(f"{each['place']}.")
    ]
    assert misplaced == []


def test_every_rewrite_starts_from_an_op_with_a_row():
    rules = [
        (dialect, entry) for dialect in all_dialects() if dialect.is_ours for entry in dialect.rewrites()
    ]
    assert rules
    assert [name for dialect, entry in rules for name in entry.names if dialect.table.row(name) is None] == []


def test_every_kind_of_hook_is_asked_for_and_defined(definitions):
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tfopt/**/*.py"))
    hooks = dict(re.findall(r'(?m)^(\w+): Hook\[.*= Hook\(\s*"(.*?)"', source))
    assert len(hooks) == source.count("= Hook(")
    imports, definition, declaration = r"^from \S+ import (\([^)]*\)|.*)", r"\.on\(\s*\w+", r"^\w+: Hook\["
    rest = re.sub(f"(?m){imports}|{definition}|{declaration}", "", source)
    assert sorted(hooks.keys() - set(re.findall(r"\w+", rest))) == []
    assert sorted(set(hooks.values()) - {each["hook"] for each in definitions}) == []


def test_a_misspelled_trait_is_refused():
    with pytest.raises(Error, match=r"'toy\.add' has the unknown trait 'IsComutative'.*IsCommutative"):
        OpInfo("toy.add", "(x: any, y: any) -> (z: any) Pure IsComutative")


def test_no_family_loads_the_solver_or_a_heavy_library():
    program = """
import sys
from tfopt.opdefs.dialect import VERIFIER, all_dialects
for dialect in all_dialects():
    dialect.all_functions(VERIFIER)
print(*sorted({"tfopt.inference.solver", "numpy", "google.protobuf"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
