"""The docs say what is true. test_commands_in_docs.py runs their commands."""

import re
import runpy

import pytest
from manual import PAGES, ROOT

import tfopt
from tfopt.cli import opt


@pytest.mark.parametrize("name", ["plugin_api_docs.py", "simplification_docs.py", "lowering_docs.py"])
def test_generated_pages_are_current(name):
    script = runpy.run_path(str(ROOT / "scripts/generate" / name))
    assert script["PAGE"].read_text(encoding="utf-8") == script["render"]()


def test_the_pages_of_the_pass_families_are_current():
    script = runpy.run_path(str(ROOT / "scripts/generate/passes_docs.py"))
    written = {path: path.read_text(encoding="utf-8") for path in script["FOLDER"].iterdir()}
    assert written == script["pages"]()


def test_every_flag_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in opt.command.flags if f"-{name}" not in text] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    table = readme[readme.index("## Manual") :]
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in table] == []


def test_the_changelog_starts_with_this_version():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.search(r"(?m)^## (.*)", changelog)[1] == tfopt.__version__


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
