"""Write a page in docs/passes/ for each family, from its rows, and an index of them."""

from pathlib import Path

from tfopt.passes.definition import Option, Pass, Pipeline
from tfopt.passes.families import PassFamily, pass_families

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "docs" / "passes"
SCOPES = {"builtin.module": "module", "func.func": "function", "any": "any op"}


def source_of(row: Pass) -> str:
    path = "tfopt/passes/" + str(row.run).replace(".", "/")
    return f"../../{path}/__init__.py" if (ROOT / path).is_dir() else f"../../{path}.py"


def describe(option: Option) -> str:
    choices = f" ({', '.join(option.choices)})" if option.choices else ""
    return f"<br>`{option.usage()}`: {option.help}{choices}"


def table(rows: list[Pass]) -> list[str]:
    lines = ["| Flag | Runs on | Takes a model | What it does |", "|---|---|---|---|"]
    for row in rows:
        scope = "(pipeline)" if isinstance(row, Pipeline) else SCOPES.get(row.on, f"`{row.on}`")
        takes_models = "yes" if row.takes_models else "no"
        text = row.help + "".join(map(describe, row.options))
        lines.append(f"| [`-{row.name}`]({source_of(row)}) | {scope} | {takes_models} | {text} |")
    return [*lines, ""]


def render(family: PassFamily) -> str:
    lines = [
        f"# {family.title}\n",
        f"<!-- Written by scripts/generate/passes_docs.py from tfopt/passes/{family.folder}/. -->\n",
        "[Passes](../passes.md) says how to read this page.\n",
    ]
    if for_users := [row for row in family.passes if not row.for_tests]:
        lines += table(for_users)
    if for_tests := [row for row in family.passes if row.for_tests]:
        lines += ["## For tests only\n", *table(for_tests)]
    return "\n".join(lines)


def index() -> str:
    lines = ["# Families of passes\n", "<!-- Written by scripts/generate/passes_docs.py. -->\n"]
    lines += [f"- [{family.title}]({family.folder}.md)" for family in pass_families()]
    return "\n".join([*lines, ""])


def pages() -> dict[Path, str]:
    families = {FOLDER / f"{family.folder}.md": render(family) for family in pass_families()}
    return {FOLDER / "README.md": index(), **families}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
