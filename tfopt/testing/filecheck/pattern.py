"""What follows a directive's colon: text, `{{regexes}}` and `[[variables]]`, joined into one regex."""

import re
from typing import NamedTuple

from tfopt.errors import suggestion
from tfopt.testing.filecheck import numeric
from tfopt.testing.filecheck.cursor import Cursor
from tfopt.testing.filecheck.regex import syntax
from tfopt.testing.filecheck.source import Buffer, CheckError, decode
from tfopt.testing.filecheck.variables import Variables, read_name


class Substitution(NamedTuple):
    """A place in a pattern that takes the value of a string variable, or of the expression in `block`."""

    spelling: str
    source: Buffer
    offset: int
    block: numeric.NumericBlock | None = None

    def value(self, variables: Variables) -> bytes:
        """The text to match. Raises CheckError if there is none."""
        if self.block is None:
            if self.spelling not in variables.strings:
                raise self._undefined(self.spelling, variables)
            return variables.strings[self.spelling]
        for name in self.block.uses():
            if name not in variables.numbers:
                raise self._undefined(name, variables)
        try:
            return self.block.format.write(self.block.evaluate(variables.numbers))
        except OverflowError as error:
            message = f"unable to substitute variable or numeric expression: {error}"
            raise CheckError(message, self.source, self.offset) from None

    def _undefined(self, name: str, variables: Variables) -> CheckError:
        if self.block is None and name in variables.numbers:
            hint = f"; the numeric variable is written [[#{name}]]"
        elif self.block is not None and name in variables.strings:
            hint = f"; the string variable is written [[{name}]]"
        else:
            hint = suggestion(name, variables.numbers if self.block else variables.strings)
        return CheckError(f"undefined variable: {name}{hint}", self.source, self.offset)


class Pattern:
    """Either `fixed` text, or the `parts` of a regex."""

    __slots__ = ("fixed", "groups", "numbers", "parts", "strings", "uses")

    def __init__(self) -> None:
        self.fixed: bytes | None = None
        self.parts: list[bytes | Substitution] = []
        self.uses: list[Substitution] = []
        self.groups = 0
        self.strings: dict[str, int] = {}
        """The group that captures each string variable."""
        self.numbers: dict[str, int] = {}
        """The group that captures each numeric variable."""

    def regex(self, variables: Variables) -> bytes:
        """The regex with the variables' present values. Raises CheckError if one has none."""
        return b"".join(
            syntax.escape(part.value(variables)) if isinstance(part, Substitution) else part
            for part in self.parts
        )


def read(pattern: Pattern, cursor: Cursor, variables: Variables, line: int | None) -> None:
    """Add all of `cursor` to `pattern`, which after a CheckError holds what came before the fault."""
    reader = _Reader(pattern, variables, line)
    while cursor.more():
        if cursor.sees(b"{{"):
            reader.regex_block(cursor)
        elif cursor.sees(b"[[") and not cursor.sees(b"[[["):
            reader.variable_block(_split_block(cursor))
        else:
            pattern.parts.append(syntax.escape(cursor.take(rb"(?s).+?(?=\{\{|\[\[|\Z)")))


def _split_block(cursor: Cursor) -> Cursor:
    """Pass over a `[[block]]` and return its inside, in which brackets pair up unless escaped."""
    inside = cursor.at + 2
    depth = 0
    for token in re.compile(rb"(?s)\\.|[][]").finditer(cursor.text, inside, cursor.end):
        if token[0] == b"[":
            depth += 1
        elif token[0] == b"]" and depth:
            depth -= 1
        elif token[0] == b"]":
            cursor.at = token.start()
            if not cursor.eat(b"]]"):
                raise CheckError('missing closing "]" for regex variable', cursor.source, cursor.at, status=1)
            return Cursor(cursor.source, inside, token.start())
    raise cursor.error("invalid substitution block, no ]] found")


class _Reader(NamedTuple):
    pattern: Pattern
    variables: Variables
    line: int | None

    def regex_block(self, cursor: Cursor) -> None:
        # LLVM looks for the bar in all the rest of the line, which shows in the numbers of groups.
        grouped = cursor.text.find(b"|", cursor.at, cursor.end) >= 0
        cursor.eat(b"{{")
        inside = cursor.split(b"}}")
        if inside is None:
            raise cursor.error("found start of regex string with no end '}}'", cursor.at - 2)
        if grouped:
            self._open_group()
        self._add_regex(inside.rest(), inside)
        if grouped:
            self.pattern.parts.append(b")")

    def variable_block(self, cursor: Cursor) -> None:
        whole = Cursor(cursor.source, cursor.at, cursor.end)
        if cursor.eat(b"#"):
            whole.eat(b"#")
            self._add_number(numeric.read_block(cursor, self.variables, self.line), whole)
            return
        head = cursor.rest().partition(b":")[0]
        if b" " in head or b"\t" in head:
            raise cursor.error(
                "unexpected whitespace", cursor.at + len(head.replace(b"\t", b" ").split(b" ")[0])
            )
        name = read_name(cursor)
        if not name:
            raise whole.error(
                "invalid variable name; write {{\\[\\[}} or use {LITERAL} to match two brackets"
            )
        if b":" in cursor.rest():
            if name.startswith("@") or not cursor.eat(b":"):
                raise whole.error("invalid name in string variable definition")
            self.variables.declare_string(name, whole)
            self._define_string(name, cursor)
        elif name.startswith("@"):
            cursor.at = whole.at
            self._add_number(numeric.read_line_offset(cursor), whole)
        elif cursor.more():
            raise whole.error("invalid name in string variable use")
        else:
            self._use_string(name, whole)

    def _define_string(self, name: str, regex: Cursor) -> None:
        self.pattern.strings[name] = self._open_group()
        if regex.more():
            self._add_regex(regex.rest(), regex)
        self.pattern.parts.append(b")")

    def _use_string(self, name: str, where: Cursor) -> None:
        group = self.pattern.strings.get(name)
        if group is None:
            self._add_use(Substitution(name, where.source, where.at))
        elif group > syntax.MAX_BACKREF:
            raise where.error(f"can't back-reference more than {syntax.MAX_BACKREF} variables")
        else:
            self.pattern.parts.append(b"\\%d" % group)

    def _add_number(self, block: numeric.NumericBlock, where: Cursor) -> None:
        if block.defines:
            self.pattern.numbers[block.defines] = self._open_group()
        if block.terms:
            self._add_use(Substitution(decode(where.rest()), where.source, where.at, block))
        else:
            self._add_regex(block.format.wildcard(), where)
        if block.defines:
            self.pattern.parts.append(b")")

    def _add_use(self, use: Substitution) -> None:
        self.pattern.parts.append(use)
        self.pattern.uses.append(use)

    def _open_group(self) -> int:
        self.pattern.parts.append(b"(")
        self.pattern.groups += 1
        return self.pattern.groups

    def _add_regex(self, regex: bytes, where: Cursor) -> None:
        try:
            self.pattern.groups += syntax.parse(regex).groups
        except CheckError as error:
            raise where.error(f"invalid regex: {error}", min(where.at + error.offset, where.end)) from None
        self.pattern.parts.append(regex)
