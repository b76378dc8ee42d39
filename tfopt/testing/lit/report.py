"""Put results into words, in lit's layout where it has one. Text from tests is made safe for a terminal."""

import shlex
from collections import Counter
from collections.abc import Sequence

from tfopt.errors import printable
from tfopt.styles import paint
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict

_RULE = "*" * 20


def name(path: str) -> str:
    """A test's path, on one line."""
    return printable(path).replace("\n", "\\0A")


def headline(result: LitResult, number: int, total: int, colour: bool) -> str:
    word = paint(result.verdict.name, _style(result.verdict), colour)
    return f"{word}: {name(result.path)} ({number} of {total})"


def _style(verdict: Verdict) -> str:
    if verdict.is_failure:
        return "error"
    return "caution" if verdict.was_not_run else "success"


def explanation(result: LitResult) -> str:
    """Why a test has its verdict, and all that it ran."""
    return printable("\n\n".join(filter(None, [result.reason, result.log])))


def details(result: LitResult) -> str:
    ending = "FAILED" if result.verdict.is_failure else "RESULTS"
    return f"{_RULE} TEST '{name(result.path)}' {ending} {_RULE}\n{explanation(result)}\n{_RULE}"


def repeat_command(path: str, options: LitOptions) -> str:
    """A line to paste into a shell, which runs one test again as it was run."""
    words = ["tfopt-lit", "-v"]
    if options.strict:
        words.append("--strict")
    if options.timeout:
        words.append(f"--timeout={options.timeout:g}")
    words += [f"--feature={feature}" for feature in options.features]
    words += [f"--path={folder}" for folder in options.path]
    words += options.discovery_flags
    words.append(f"./{path}" if path.startswith("-") else path)
    return " ".join(map(_quote, words))


def _quote(word: str) -> str:
    if name(word) == word:
        return shlex.quote(word)
    data = word.encode(errors="surrogateescape")
    escaped = (chr(byte) if 32 <= byte < 127 and byte not in b"'\\" else f"\\x{byte:02x}" for byte in data)
    return f"$'{''.join(escaped)}'"


def slowest(results: Sequence[LitResult], most: int = 20) -> str:
    ran = [result for result in results if not result.verdict.was_not_run]
    ran.sort(key=lambda result: -result.seconds)
    return "\n".join(
        ["Slowest Tests:", *(f"  {each.seconds:.2f}s: {name(each.path)}" for each in ran[:most])]
    )


def summary(results: Sequence[LitResult], seconds: float, listed: Sequence[Verdict] = ()) -> str:
    """The tests that failed or have a `listed` verdict, by name, then a count of each verdict."""
    counts = Counter(result.verdict for result in results)
    verdicts = [verdict for verdict in Verdict if counts[verdict]]
    lines = []
    for verdict in verdicts:
        if verdict.is_failure or verdict in listed:
            paths = sorted(result.path for result in results if result.verdict is verdict)
            lines += [_RULE, f"{verdict.value} Tests ({len(paths)}):"]
            lines += [*(f"  {name(path)}" for path in paths), ""]
    lines += ["", f"Testing Time: {seconds:.2f}s", "", f"Total Discovered Tests: {len(results)}"]
    label_width = max(len(verdict.value) for verdict in verdicts)
    count_width = len(str(max(counts.values())))
    for verdict in verdicts:
        count = counts[verdict]
        lines.append(f"  {verdict.value:{label_width}}: {count:{count_width}} ({count / len(results):.2%})")
    return "\n".join(lines)
