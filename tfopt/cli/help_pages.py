"""The text of `--help` and `-list-passes`. It loads only when one of them is asked for."""

import ast
import inspect
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence

import click

from tfopt.passes.definition import Pass

_WIDEST_PAGE = 110
_NARROWEST_PAGE = 60
_WIDEST_TERM = 34


class _Page(click.HelpFormatter):
    """click's own wrapping would break a flag's name at a hyphen."""

    def __init__(self) -> None:
        super().__init__(width=max(min(shutil.get_terminal_size().columns, _WIDEST_PAGE), _NARROWEST_PAGE))

    def write_usages(self, usages: Sequence[str]) -> None:
        for index, usage in enumerate(usages):
            self._wrap(usage, first="       " if index else "Usage: ", margin=9)

    def write_text(self, text: str) -> None:
        for paragraph in text.split("\n\n"):
            self.write_paragraph()
            self._wrap(paragraph, first="", margin=0)

    def write_table(self, title: str, rows: Iterable[tuple[str, str]]) -> None:
        """Terms with their meanings beside them, or below if a term is too long."""
        with self.section(title):
            margin = self.current_indent + min(_WIDEST_TERM, self.width // 3) + 2
            for term, meaning in rows:
                lead = " " * self.current_indent + term
                if len(lead) + 2 > margin:
                    self.write(f"{lead}\n")
                    lead = ""
                self._wrap(meaning, first=lead.ljust(margin), margin=margin)

    def text(self) -> str:
        return self.getvalue().rstrip()

    def _wrap(self, text: str, first: str, margin: int) -> None:
        wrapper = textwrap.TextWrapper(
            self.width, first, " " * margin, break_long_words=False, break_on_hyphens=False
        )
        self.write(f"{wrapper.fill(text) or first.rstrip()}\n")


def command_page(usages: Sequence[str], about: str, sections: Mapping[str, Iterable[tuple[str, str]]]) -> str:
    page = _Page()
    page.write_usages(usages)
    page.write_text(inspect.cleandoc(about))
    for title, rows in sections.items():
        page.write_table(title, rows)
    return page.text()


def pass_list(families: Mapping[str, Sequence[Pass]]) -> str:
    sections = {title: [row for row in passes if not row.for_tests] for title, passes in families.items()}
    sections["For tests only"] = [row for passes in families.values() for row in passes if row.for_tests]
    page = _Page()
    for title, passes in sections.items():
        rows = []
        for row in passes:
            rows.append((f"-{row.name}", row.help))
            rows += [(f"    {option.usage()}", option.help) for option in row.options]
        if rows:
            page.write_table(title, rows)
    return page.text()


def pass_page(row: Pass) -> str:
    page = _Page()
    page.write_usages([f"tfopt [FILE] -{row.name}" + ("[='OPTION=VALUE ...']" if row.options else "")])
    page.write_text(row.help)
    if row.for_tests:
        page.write_text("It exists only for tests.")
    if not row.takes_models:
        page.write_text("It takes MLIR text, not a model.")
    if row.options:
        rows = [
            (option.usage(), option.help + (f" ({', '.join(option.choices)})" if option.choices else ""))
            for option in row.options
        ]
        page.write_table("Options, with their defaults", rows)
    with page.section("Example"):
        example = example_of(row) or f"tfopt in.mlir -{row.name} -o out.mlir"
        page.write(textwrap.indent(example, " " * page.current_indent))
    return page.text()


def example_of(row: Pass) -> str:
    """The indented paragraphs of the docstring of a pass's module, or of its function if a row names that."""
    function = row.load()
    if isinstance(row.run, str):  # from the source, since Python 3.13 strips the indentation of `__doc__`
        source = inspect.getsource(sys.modules[function.__module__])
        text = ast.get_docstring(ast.parse(source), clean=False) or ""
    else:
        text = inspect.getdoc(function) or ""
    paragraphs = [paragraph.strip("\n") for paragraph in text.split("\n\n")]
    return textwrap.dedent("\n\n".join(each for each in paragraphs if each.startswith("    ")))
