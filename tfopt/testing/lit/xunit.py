"""Results as the JUnit XML that CI services read."""

import os
import re
from collections.abc import Sequence
from xml.etree import ElementTree

from tfopt.errors import printable
from tfopt.testing.lit import report
from tfopt.testing.lit.results import LitResult

_SUITE = "tfopt-lit"


def render(results: Sequence[LitResult], seconds: float) -> bytes:
    root = ElementTree.Element("testsuites", time=f"{seconds:.2f}")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name=_SUITE,
        tests=str(len(results)),
        failures=str(sum(result.verdict.is_failure for result in results)),
        skipped=str(sum(result.verdict.was_not_run for result in results)),
        time=f"{seconds:.2f}",
    )
    suite.extend(_test_case(result) for result in sorted(results, key=lambda result: result.path))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return document + b"\n"


def _test_case(result: LitResult) -> ElementTree.Element:
    folder, name = os.path.split(_legal(result.path))
    classname = f"{_SUITE}.{folder.replace('.', '_') or _SUITE}"
    case = ElementTree.Element("testcase", classname=classname, name=name, time=f"{result.seconds:.2f}")
    if result.verdict.is_failure:
        failure = ElementTree.SubElement(case, "failure", message=_legal(result.reason))
        failure.text = _legal(report.explanation(result))
    elif result.verdict.was_not_run:
        ElementTree.SubElement(case, "skipped", message=_legal(result.reason))
    if result.findings:
        ElementTree.SubElement(case, "system-err").text = _legal("\n".join(map(str, result.findings)))
    return case


def _legal(text: str) -> str:
    """Replace the characters that XML cannot hold, even escaped."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
