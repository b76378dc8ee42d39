"""Cut printed IR into blocks, for each function and for what lies between, and choose their prefixes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.syntax import SPLIT_MARKER
from tfopt.testing.update_checks.patterns import FUNCTION, CheckLine, checks_for


class Key(NamedTuple):
    """A function, or the loose lines in front of it. `name` is empty at the end of a chunk."""

    chunk: int
    name: str
    repeat: int
    is_function: bool


class Output(NamedTuple):
    """What one RUN line gives FileCheck."""

    text: str
    prefixes: list[str]
    whole_lines: bool


def function_keys(lines: Sequence[str], is_split: bool) -> Iterator[tuple[int, Key]]:
    """The index of each line that starts a function or ends a chunk, with its key."""
    chunk = 0
    seen = Counter[str]()
    for index, line in enumerate(lines):
        if is_split and line.startswith(SPLIT_MARKER):
            yield index, Key(chunk, "", 0, False)
            chunk += 1
            seen = Counter()
        elif header := FUNCTION.match(line):
            yield index, Key(chunk, header[2], seen[header[2]], True)
            seen[header[2]] += 1
    yield len(lines), Key(chunk, "", 0, False)


def split(output: Output, is_split: bool, checks_module: bool) -> dict[Key, list[CheckLine]]:
    """A plain `module {` says nothing, so it is checked only if `checks_module`."""
    lines = output.text.splitlines()
    blocks = {}
    done = 0
    for start, key in function_keys(lines, is_split):
        if start >= done:
            if loose := list(_loose_checks(lines[done:start], output.whole_lines, checks_module)):
                blocks[key._replace(is_function=False)] = loose
            done = _end_of_function(lines, start) if key.is_function else start + 1
            if key.is_function:
                blocks[key] = list(checks_for(_dedented(lines[start:done]), output.whole_lines))
    return blocks


def _end_of_function(lines: Sequence[str], start: int) -> int:
    if not lines[start].endswith("{"):
        return start + 1
    closing = lines[start][: -len(lines[start].lstrip())] + "}"
    return next((at + 1 for at in range(start, len(lines)) if lines[at].startswith(closing)), len(lines))


def _dedented(lines: Sequence[str]) -> list[str]:
    indent = " " * (len(lines[0]) - len(lines[0].lstrip()))
    return [line.removeprefix(indent) for line in lines]


def _loose_checks(lines: Sequence[str], whole_lines: bool, checks_module: bool) -> Iterator[CheckLine]:
    dull = re.compile(rf"\s*(\}}|{SPLIT_MARKER}{'' if checks_module else '|module [{]'})?").fullmatch
    telling = [index for index, line in enumerate(lines) if not dull(line)]
    if telling:
        yield from checks_for(_dedented(lines[telling[0] : telling[-1] + 1]), whole_lines)


def assign_prefixes(
    key: Key, outputs: Sequence[Output], blocks: Sequence[dict[Key, list[CheckLine]]]
) -> Iterator[tuple[str, list[CheckLine]]]:
    """Cover each RUN line that prints the block exactly once, with the most widely shared prefixes."""
    readers: dict[str, set[int]] = {}
    for number, output in enumerate(outputs):
        for prefix in output.prefixes:
            readers.setdefault(prefix, set()).add(number)
    uncovered = {number for number, found in enumerate(blocks) if key in found}
    for prefix, numbers in sorted(readers.items(), key=lambda item: -len(item[1])):
        first = blocks[min(numbers)].get(key)
        if first and numbers <= uncovered and all(blocks[number][key] == first for number in numbers):
            uncovered -= numbers
            yield prefix, first
    if uncovered:
        prefixes = ",".join(outputs[min(uncovered)].prefixes)
        what = key.name or "the module"
        raise Error(f"the RUN lines that read {prefixes} disagree on {what}; give each a prefix of its own")
