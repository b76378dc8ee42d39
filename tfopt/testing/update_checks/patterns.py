"""Turn printed IR into check lines, with a variable for each value."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

CheckLine = tuple[str, str]
"""The suffix of a directive, such as `-NEXT`, and its pattern."""

FUNCTION = re.compile(r'(\s*)func\.func (?:\w+ )?(@(?:"(?:[^"\\]|\\.)*"|[\w$.]+))\(')

_ANY_NUMBER = "\U0010fffd"  # a private-use character

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|%([\w$.-]+)(: )?')
_RESULTS = re.compile(r"\s*%[^=\"(]* = ")
_MNEMONIC = re.compile(r'(?:.*? wraps )?"?(?:\w+\.)*(\w+)')


def without_unstable_numbers(text: str, again: str) -> str:
    """Mark the numbers that differ between two runs, such as those in random names, to match any number."""
    first, second = (re.split(r"([0-9]+)", each) for each in (text, again))
    if first[::2] != second[::2]:
        return text
    return "".join(one if one == other else _ANY_NUMBER for one, other in zip(first, second, strict=True))


def escape(text: str) -> str:
    """Keep FileCheck and lit from reading anything into the text."""
    text = re.sub(r"\{(?=\{|\[\[)|\[(?=\[)", lambda bracket: f"{{{{\\{bracket[0]}}}}}", text)
    text = text.replace(_ANY_NUMBER, "{{[0-9]+}}")
    return re.sub(r"(RUN|DEFINE|REQUIRES|UNSUPPORTED|XFAIL|ALLOW_RETRIES):", r"\1{{:}}", text)


def checks_for(lines: Sequence[str], whole_lines: bool) -> Iterator[CheckLine]:
    """Check consecutive lines exactly. A function's name is a label, unless checks must match whole lines."""
    variables = _Variables()
    for index, line in enumerate(lines):
        header = None if index or whole_lines else FUNCTION.match(line)
        if header:
            rest = variables.capture(line[header.end() :])
            yield "-LABEL", escape(header[0].strip()) + ("" if "[[" in rest else rest)
            if "[[" in rest:
                yield "-SAME", rest
        elif line.strip():
            is_open_ended = not (whole_lines or line.endswith("{") or ") -> " in line)
            pattern = variables.capture(line).removeprefix("  ") + ("{{$}}" if is_open_ended else "")
            yield "-NEXT" if index else "", pattern
        else:
            yield "-EMPTY", ""


class _Variables:
    def __init__(self) -> None:
        self._of_value: dict[str, str] = {}
        self._used_early: set[str] = set()
        self._counts: Counter[str] = Counter()

    def capture(self, line: str) -> str:
        results = _RESULTS.match(line)
        op = _MNEMONIC.match(line, results.end()) if results else None
        pieces, done = [], 0
        for token in _TOKEN.finditer(line):
            if value := token[1]:
                is_result = results is not None and token.start() < results.end()
                stem = op[1] if op and is_result else "ARG"
                if value.startswith("control"):
                    stem = "CONTROL"
                variable = self._mention(value, stem, is_definition=is_result or bool(token[2]))
                pieces += [escape(line[done : token.start(1)]), variable]
                done = token.end(1)
        return "".join([*pieces, escape(line[done:])])

    def _mention(self, value: str, stem: str, is_definition: bool) -> str:
        if is_definition and value in self._used_early:
            self._used_early.remove(value)
        elif is_definition or value not in self._of_value:
            self._used_early |= set() if is_definition else {value}
            stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", stem).upper().strip("_") if is_definition else "LATER"
            stem = stem if stem[:1].isalpha() else f"V{stem}"
            self._of_value[value] = f"{stem}_{self._counts[stem]}"
            self._counts[stem] += 1
            return f"[[{self._of_value[value]}:[^ ]+]]"
        return f"[[{self._of_value[value]}]]"
