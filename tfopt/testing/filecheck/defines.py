"""Variables given on the command line, as `-DNAME=text` and `-D#%x,NAME=expression`."""

from collections.abc import Iterable

from tfopt.testing.filecheck import numeric
from tfopt.testing.filecheck.cursor import Cursor
from tfopt.testing.filecheck.source import Buffer, encode
from tfopt.testing.filecheck.variables import Variables, read_name


def define_all(definitions: Iterable[str], variables: Variables) -> None:
    """Of two values for one name, a string variable keeps the first and a numeric one the last."""
    for definition in definitions:
        cursor = Cursor(Buffer("command line", encode(f"-D{definition}")), len("-D"))
        if "=" not in definition:
            raise cursor.error("missing equal sign in command-line definition")
        if cursor.eat(b"#"):
            _define_number(cursor, variables)
        else:
            _define_string(cursor, variables)


def _define_string(cursor: Cursor, variables: Variables) -> None:
    where = Cursor(cursor.source, cursor.at)
    name = read_name(cursor)
    if not name or name.startswith("@") or not cursor.eat(b"="):
        raise where.error("invalid name in string variable definition")
    variables.declare_string(name, where)
    variables.strings.setdefault(name, cursor.rest())


def _define_number(cursor: Cursor, variables: Variables) -> None:
    start = cursor.at
    as_block = Buffer(cursor.source.name, cursor.source.written, cursor.text.replace(b"=", b":", 1))
    cursor = Cursor(as_block, start)
    block = numeric.read_block(cursor, variables, None)
    if not block.terms:
        raise cursor.error("missing value in numeric variable definition")
    for name in block.uses():
        if name not in variables.numbers:
            raise cursor.error(f"undefined variable: {name}", start)
    try:
        variables.numbers[block.defines] = block.evaluate(variables.numbers)
    except OverflowError as error:
        raise cursor.error(str(error), start) from None
