"""Put new check lines into the text of a test, in place of the old ones."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from tfopt.syntax import SPLIT_MARKER
from tfopt.testing.update_checks.blocks import Key, Output, assign_prefixes, function_keys, split
from tfopt.testing.update_checks.patterns import CheckLine, escape

_OFFSET = re.compile(r"(expected-(?:error|note|remark|warning)(?:-re)? *@)([+-][0-9]{1,9})")
_LOOKS_BACK = re.compile(r"expected-\S+ *@(?:-|above)")
_WIDTH = len("-LABEL: ")


def rewrite(text: str, outputs: Sequence[Output], comment: str) -> str:
    """Return the test with checks for `outputs`. `comment` is what starts a comment in it."""
    prefixes = list(dict.fromkeys(prefix for output in outputs for prefix in output.prefixes))
    old = _remove_checks(text.splitlines(keepends=True), prefixes, comment)
    lines = [line or "" for line in old]
    markers = sum(line.startswith(SPLIT_MARKER) for line in lines)
    is_split = all(output.text.count(f"{SPLIT_MARKER}\n") == markers for output in outputs)
    starts = {key: index for index, key in function_keys(lines, is_split)}
    checks_module = bool(re.search(r"(?m)^\s*module (?:@|attributes)", text))
    blocks = [split(output, is_split, checks_module) for output in outputs]
    for found in blocks:
        _forbid_missing_functions(found, starts)

    inserted: dict[int, list[str]] = {}
    unused = dict.fromkeys(prefixes)
    for key, start in _places(_common_order(blocks), starts):
        at = _above_comments(old, start, comment) if start < len(lines) and "func" in lines[start] else start
        indent = re.match(r"[ \t]*", lines[start] if start < len(lines) else "")
        for prefix, checks in assign_prefixes(key, outputs, blocks):
            unused.pop(prefix, None)
            lead = f"{indent[0] if indent else ''}{comment} {prefix}"
            inserted.setdefault(at, []).extend(_spell(lead, check) for check in checks)
    # FileCheck refuses a prefix that has no check at all.
    inserted.setdefault(len(lines), []).extend(f"{comment} {prefix}: {{{{.*}}}}" for prefix in unused)
    return _assemble(old, inserted, newline="\r\n" if "\r\n" in text else "\n")


def _spell(lead: str, check: CheckLine) -> str:
    suffix, pattern = check
    return f"{lead}{suffix + ':':{_WIDTH}}{pattern}".rstrip()


def _remove_checks(lines: Sequence[str], prefixes: Sequence[str], comment: str) -> list[str | None]:
    """The lines, with None for each that was nothing but a check."""
    names = "|".join(map(re.escape, prefixes))
    opener = re.escape(comment)
    suffix = r"(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[0-9]+))?(?:\{LITERAL\})?"
    check = re.compile(rf"[ \t]*(?:{opener}+[ \t]*|^)(?:{names}){suffix}:[^\r\n]*")
    kept = [line if "RUN:" in line else check.sub("", line) for line in lines]
    return [rest if rest.strip() or rest == line else None for line, rest in zip(lines, kept, strict=True)]


def _forbid_missing_functions(blocks: dict[Key, list[CheckLine]], starts: dict[Key, int]) -> None:
    """Add a check against each function of the input that the output lacks, where it would have stood."""
    printed = {(key.chunk, key.name) for key in blocks if key.is_function}
    chunks = {chunk for chunk, _ in printed}
    ahead: dict[Key, list[Key]] = {}
    missing: list[Key] = []
    for key in starts:
        if key in blocks or not key.is_function:
            ahead[key], missing = missing, []
        elif key.chunk in chunks and (key.chunk, key.name) not in printed:
            missing.append(key)
    ends: dict[Key, list[CheckLine]] = {
        key: [] for key in starts if not key.is_function and key not in blocks
    }
    for key, checks in sorted({**blocks, **ends}.items(), key=lambda item: item[0].chunk):
        for gone in ahead.get(key, []):
            blocks[gone] = [("-NOT", f"func.func{{{{.*}}}} {escape(gone.name)}(")]
        if checks:
            blocks[key] = blocks.pop(key)


def _common_order(blocks: Sequence[dict[Key, list[CheckLine]]]) -> list[Key]:
    """The keys of all outputs, in the order of each as far as they agree."""
    order: list[Key] = []
    for found in blocks:
        keys = list(found)
        merged = []
        for _, i, j, k, m in SequenceMatcher(None, order, keys, autojunk=False).get_opcodes():
            merged += order[i:j] + keys[k:m]
        order = list(dict.fromkeys(merged))
    return order


def _places(order: Sequence[Key], starts: dict[Key, int]) -> Iterator[tuple[Key, int]]:
    """Give each block the line of its function, or if that is new or has moved, of the next that has not."""
    written = [key for key in starts if key.is_function]
    printed = [key for key in order if key.is_function]
    runs = SequenceMatcher(None, written, printed, autojunk=False).get_matching_blocks()
    in_order = {key for start, _, size in runs for key in written[start : start + size]}
    places = []
    following = max(starts.values())
    for key in reversed(order):
        following = starts[key] if key in in_order else min(following, starts[Key(key.chunk, "", 0, False)])
        places.append((key, following))
    return reversed(places)


def _above_comments(lines: Sequence[str | None], at: int, comment: str) -> int:
    """Step over the expectations in front of a function, which must stay next to it."""
    place = at
    while at and ((line := lines[at - 1]) is None or line.lstrip().startswith(comment)):
        at -= 1
        if line is not None and ("expected-" not in line or _LOOKS_BACK.search(line)):
            break
        place = place if line is None else at
    return place


def _assemble(old: Sequence[str | None], inserted: dict[int, list[str]], newline: str) -> str:
    """Merge the lines, and correct the offset of each expectation whose target has moved."""
    lines: list[str] = []
    moved_to: dict[int, int] = {}
    for index, line in enumerate([*old, None]):
        if inserted.get(index) and lines and not lines[-1].endswith("\n"):
            lines[-1] += newline
        lines += [check + newline for check in inserted.get(index, [])]
        if line is not None:
            moved_to[index] = len(lines)
            lines.append(line)
    for index, now in moved_to.items():
        if (found := _OFFSET.search(lines[now])) and index + int(found[2]) in moved_to:
            offset = moved_to[index + int(found[2])] - now
            if offset != int(found[2]):
                lines[now] = f"{lines[now][: found.end(1)]}{offset:+}{lines[now][found.end() :]}"
    return "".join(lines)
