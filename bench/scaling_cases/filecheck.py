"""FileCheck's DAG checks, against the order of their input."""

from collections.abc import Callable
from typing import NamedTuple

from scaling_cases import Case
from tfopt.testing.filecheck import matcher, parser
from tfopt.testing.filecheck.options import FileCheckOptions
from tfopt.testing.filecheck.source import canonical

_INPUT = "// INPUT\n"


class _Lines(NamedTuple):
    check: str
    input: str

    def reversed(self, size: int) -> str:
        checks = [f"CHECK-DAG: {self.check.replace('$', str(step))}\n" for step in reversed(range(size))]
        return "".join(
            [*checks, _INPUT, *(self.input.replace("$", str(step)) + "\n" for step in range(size))]
        )


_CONSTANT = '%$ = "tf.Const"() {value = dense<$> : tensor<i32>}'


def reversed_text(size: int) -> str:
    return _Lines("{value = dense<$> :", _CONSTANT).reversed(size)


def reversed_short_text(size: int) -> str:
    return _Lines("v$;", "v$;").reversed(size)


def reversed_captures(size: int) -> str:
    return _Lines('%[[C$:.*]] = "tf.Const"{{.*}}dense<$>', _CONSTANT).reversed(size)


def _checking(text: str) -> Callable[[], None]:
    checks, subject = text.encode().split(_INPUT.encode())
    options = FileCheckOptions()
    script = parser.parse(canonical("checks", checks, False), options)

    def run() -> None:
        assert not matcher.run(script, subject, options)

    return run


CASES = [
    Case(each, "CHECK-DAG", _checking) for each in (reversed_text, reversed_short_text, reversed_captures)
]
