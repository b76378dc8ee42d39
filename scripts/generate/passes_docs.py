"""Write docs/passes.md from the pass registry."""

from pathlib import Path

from tfopt.passes.definition import Option, Pass, Pipeline
from tfopt.passes.registry import FAMILIES

PAGE = Path(__file__).resolve().parents[2] / "docs" / "passes.md"
SCOPES = {"builtin.module": "module", "func.func": "function", "any": "any op"}
INTRODUCTION = """# Passes

<!-- Written by scripts/generate/passes_docs.py from tfopt/passes/registry.py. -->

Each pass is a flag of `tfopt`, and an element of `-pass-pipeline`. Options follow `=`, separated by spaces:
`-inline='max-iterations=2'`, or `inline{max-iterations=2}` in a pipeline. They are shown with their defaults.
Each name links to the pass's source, which starts with what it does and what it leaves alone.
"""


def source_of(row: Pass) -> str:
    path = "tfopt/passes/" + str(row.run).replace(".", "/")
    return f"../{path}/__init__.py" if (PAGE.parents[1] / path).is_dir() else f"../{path}.py"


def describe(option: Option) -> str:
    choices = f" ({', '.join(option.choices)})" if option.choices else ""
    return f"<br>`{option.usage()}`: {option.help}{choices}"


def render() -> str:
    lines = [INTRODUCTION]
    for family, rows in FAMILIES.items():
        lines += [f"## {family}\n", "| Flag | Runs on | What it does |", "|---|---|---|"]
        for row in rows:
            scope = "(pipeline)" if isinstance(row, Pipeline) else SCOPES[row.on]
            text = row.help + "".join(map(describe, row.options))
            lines.append(f"| [`-{row.name}`]({source_of(row)}) | {scope} | {text} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
