"""The boolean expressions over features that follow REQUIRES, UNSUPPORTED, XFAIL and `%if`."""

import re
import sys
from collections.abc import Collection

from tfopt.errors import Error

_FEATURE = r"(?:[-+=.\w]|\{\{.+?\}\})+"
_MAX_TOKENS = 200


def host_features() -> list[str]:
    """The features that hold without being asked for."""
    if sys.platform == "win32":
        return ["system-windows"]
    return ["shell", f"system-{sys.platform.rstrip('0123456789')}"]


def holds(condition: str, features: Collection[str]) -> bool:
    """Evaluate features joined by `!`, `&&`, `||` and parentheses. `{{regex}}` may be part of a name."""
    return _Evaluator(condition, features).whole()


class _Evaluator:
    """Recursive descent that never short-circuits, so that a mistake is found on every machine."""

    def __init__(self, condition: str, features: Collection[str]) -> None:
        self.condition = condition.strip()
        self.features = ["true", *features]
        self.tokens: list[str] = re.findall(rf"&&|\|\||{_FEATURE}|\S", condition)

    def whole(self) -> bool:
        if len(self.tokens) > _MAX_TOKENS:
            raise Error(f"a condition has at most {_MAX_TOKENS} names and operators")
        value = self._any()
        if self.tokens:
            raise self._expected("'&&' or '||'")
        return value

    def _any(self) -> bool:
        value = self._all()
        while self._take("||"):
            value |= self._all()
        return value

    def _all(self) -> bool:
        value = self._term()
        while self._take("&&"):
            value &= self._term()
        return value

    def _term(self) -> bool:
        if self._take("!"):
            return not self._term()
        if self._take("("):
            value = self._any()
            if not self._take(")"):
                raise self._expected("')'")
            return value
        if not self.tokens or not re.fullmatch(_FEATURE, self.tokens[0]):
            raise self._expected("a feature")
        return self._is_available(self.tokens.pop(0))

    def _is_available(self, name: str) -> bool:
        pieces = re.split(r"\{\{(.+?)\}\}", name)
        pattern = "".join(f"(?:{piece})" if i % 2 else re.escape(piece) for i, piece in enumerate(pieces))
        try:
            return any(re.fullmatch(pattern, feature) for feature in self.features)
        except re.error as error:
            raise Error(f"bad regular expression in '{name}': {error.msg}") from None

    def _take(self, token: str) -> bool:
        found = self.tokens[:1] == [token]
        if found:
            del self.tokens[0]
        return found

    def _expected(self, what: str) -> Error:
        where = f"before '{self.tokens[0]}' in" if self.tokens else "at the end of"
        return Error(f"expected {what} {where} the condition '{self.condition}'")
