"""Put the grammar, and the parse tables that lark makes for it and for each dialect, into the wheel."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TablesHook(BuildHookInterface):
    def initialize(self, version, build_data):
        package = Path(self.root, "tfopt")
        tables = runpy.run_path(str(package / "syntax" / "tables.py"))
        grammars = {package / "syntax" / "mlir.tables": b""}
        for grammar in sorted(package.glob("dialects/*/forms.lark")):
            grammars[grammar.with_suffix(".tables")] = grammar.read_bytes()
        for path, forms in grammars.items():
            if not (path.exists() and tables["unpack"](path.read_bytes(), forms)):
                path.write_bytes(tables["make"](forms))
        if version != "editable":
            build_data["artifacts"] += [f"/{path.relative_to(self.root).as_posix()}" for path in grammars]
            build_data["force_include"]["grammar/mlir.lark"] = "tfopt/syntax/mlir.lark"
