"""Numeric blocks, `[[#%x,NAME:expression]]`, in which every part is optional. Integers have no bounds."""

import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tfopt.errors import suggestion
from tfopt.testing.filecheck.cursor import MAX_NESTING, Cursor
from tfopt.testing.filecheck.formats import Format, read_specifier
from tfopt.testing.filecheck.source import decode
from tfopt.testing.filecheck.variables import LINE, Variables, read_name

NumericTerm = int | str | Callable[[int, int], int]
"""A literal, the name of a variable, or a function of the two values before it."""


def _divide(dividend: int, divisor: int) -> int:
    """Round towards zero."""
    if divisor == 0:
        raise OverflowError("division by zero")
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


_FUNCTIONS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "div": _divide,
    "max": max,
    "min": min,
    "mul": operator.mul,
    "sub": operator.sub,
}
_OPERATORS = {b"+": _FUNCTIONS["add"], b"-": _FUNCTIONS["sub"]}
_RADIXES = (  # a prefix, the digits that may follow it, and their base
    (rb"0[xX]", rb"[0-9a-fA-F]*", 16),
    (rb"0[bB]", rb"[01]*", 2),
    (rb"0o|0(?=[0-9])", rb"[0-7]*", 8),
)


class NumericBlock(NamedTuple):
    format: Format
    defines: str
    """The name of the variable that it defines, or nothing."""
    terms: list[NumericTerm]
    """The expression in postfix order. Without one, the block matches any number."""

    def uses(self) -> list[str]:
        return [term for term in self.terms if isinstance(term, str)]

    def evaluate(self, numbers: Mapping[str, int]) -> int:
        """Every name in `uses()` must have a value. Raises OverflowError for a division by zero."""
        stack: list[int] = []
        for term in self.terms:
            if callable(term):
                right = stack.pop()
                stack[-1] = term(stack[-1], right)
            else:
                stack.append(numbers[term] if isinstance(term, str) else term)
        return stack[0]


def read_block(cursor: Cursor, variables: Variables, line: int | None) -> NumericBlock:
    """Read all of `cursor`, which holds what follows the `#`, and declare the variable that it defines."""
    format = Format("")
    if b"," in cursor.rest().partition(b"(")[0] and (specifier := cursor.split(b",")):
        format = read_specifier(specifier)
    definition = cursor.split(b":")
    start = cursor.at
    terms = _Parser(cursor, variables, line).constraint()
    if not format.conversion:
        implied = list(dict.fromkeys(variables.formats[term] for term in terms if isinstance(term, str)))
        if len(implied) > 1:
            conflict = f"implicit format conflict between {implied[0]} and {implied[1]}"
            raise cursor.error(f"{conflict}, need an explicit format specifier", start)
        format = implied[0] if implied else Format("u", format.precision)
    name = _read_definition(definition, format, variables, line) if definition else ""
    return NumericBlock(format, name, terms)


def read_line_offset(cursor: Cursor) -> NumericBlock:
    """Read all of `cursor`, which holds `@LINE`, `@LINE+n` or `@LINE-n`: the forms that need no `#`."""
    start = cursor.at
    if (name := read_name(cursor)) != LINE:
        raise cursor.error(f"invalid pseudo numeric variable '{name}'", start)
    offset = cursor.take(rb"[-+]-?[0-9]+")
    if cursor.more():
        raise cursor.error(f"unexpected characters at end of expression '{decode(cursor.rest())}'")
    return NumericBlock(Format(), "", [LINE, int(offset[1:]), _OPERATORS[offset[:1]]] if offset else [LINE])


def _read_definition(cursor: Cursor, format: Format, variables: Variables, line: int | None) -> str:
    cursor.skip_blanks()
    where = Cursor(cursor.source, cursor.at)
    name = read_name(cursor)
    cursor.skip_blanks()
    if not name:
        raise where.error("invalid variable name")
    if name.startswith("@"):
        raise where.error("definition of pseudo numeric variable unsupported")
    if cursor.more():
        raise cursor.error("unexpected characters after numeric variable name")
    variables.declare_number(name, format, line, where)
    return name


class _Parser:
    def __init__(self, cursor: Cursor, variables: Variables, line: int | None) -> None:
        self.cursor = cursor
        self.variables = variables
        self.line = line
        self.terms: list[NumericTerm] = []

    def constraint(self) -> list[NumericTerm]:
        cursor = self.cursor
        cursor.skip_blanks()
        cursor.drop_trailing_blanks()
        if cursor.eat(b"==") and not cursor.more():
            raise cursor.error("empty numeric expression should not have a constraint")
        if cursor.more():
            self._sum(closers=(), depth=0)
        return self.terms

    def _sum(self, closers: tuple[bytes, ...], depth: int) -> None:
        cursor = self.cursor
        if depth > MAX_NESTING:
            raise cursor.error(f"parentheses nest deeper than the limit of {MAX_NESTING}")
        self._operand(depth)
        cursor.skip_blanks()
        while cursor.more() and not cursor.sees(closers):
            sign = cursor.take_byte()
            if sign not in _OPERATORS:
                raise cursor.error(f"unsupported operation '{decode(sign)}'", cursor.at - 1)
            self._operand(depth)
            self.terms.append(_OPERATORS[sign])
            cursor.skip_blanks()

    def _operand(self, depth: int) -> None:
        cursor = self.cursor
        cursor.skip_blanks()
        start = cursor.at
        if not cursor.more():
            raise cursor.error("missing operand in expression")
        if cursor.eat(b"("):
            self._sum((b")",), depth + 1)
            if not cursor.eat(b")"):
                raise cursor.error("missing ')' at end of nested expression")
        elif not (name := read_name(cursor)):
            self.terms.append(-self._literal() if cursor.eat(b"-") else self._literal())
        elif cursor.take(rb"[ \t]*\("):
            self._call(name, start, depth + 1)
        else:
            self._use(name, start)

    def _literal(self) -> int:
        cursor = self.cursor
        for prefix, digits, base in _RADIXES:
            if cursor.take(prefix):
                if not cursor.more():
                    raise cursor.error("invalid operand format")
                return int(cursor.take(digits) or b"0", base)
        if decimal := cursor.take(rb"[0-9]+"):
            return int(decimal)
        raise cursor.error("invalid operand format")

    def _call(self, name: str, start: int, depth: int) -> None:
        cursor = self.cursor
        if name not in _FUNCTIONS:
            raise cursor.error(f"call to undefined function '{name}'{suggestion(name, _FUNCTIONS)}", start)
        count = 0
        while count == 0 or cursor.eat(b","):
            cursor.skip_blanks()
            if cursor.sees((b",", b")")):
                raise cursor.error("missing argument")
            self._sum((b",", b")"), depth)
            count += 1
        if not cursor.eat(b")"):
            raise cursor.error("missing ')' at end of call expression")
        if count != 2:
            raise cursor.error(f"function '{name}' takes 2 arguments but {count} given", start)
        self.terms.append(_FUNCTIONS[name])

    def _use(self, name: str, start: int) -> None:
        if name.startswith("@") and name != LINE:
            raise self.cursor.error(f"invalid pseudo numeric variable '{name}'", start)
        if self.line is not None and self.variables.first_defined.get(name) == self.line:
            message = f"numeric variable '{name}' defined earlier in the same CHECK directive"
            raise self.cursor.error(message, start)
        self.variables.formats.setdefault(name, Format())
        self.terms.append(name)
