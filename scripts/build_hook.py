"""Put the grammar and the parse tables that lark makes from it into the wheel."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TablesHook(BuildHookInterface):
    def initialize(self, version, build_data):
        syntax = Path(self.root, "tfopt", "syntax")
        (syntax / "mlir.tables").write_bytes(runpy.run_path(str(syntax / "tables.py"))["serialize"]())
        if version != "editable":
            build_data["artifacts"].append("/tfopt/syntax/mlir.tables")
            build_data["force_include"]["grammar/mlir.lark"] = "tfopt/syntax/mlir.lark"
