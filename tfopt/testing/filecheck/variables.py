"""The variables of one run: which names exist, and the values that they have so far."""

from tfopt.testing.filecheck.cursor import Cursor
from tfopt.testing.filecheck.formats import Format

LINE = "@LINE"


def read_name(cursor: Cursor) -> str:
    """Read a name, with the `$` of a global or the `@` of a pseudo variable. Empty if none is next."""
    return cursor.take(rb"[$@]?[A-Za-z_][A-Za-z0-9_]*").decode()


class Variables:
    def __init__(self) -> None:
        # Filled while the checks are read.
        self.string_names: set[str] = set()
        self.formats: dict[str, Format] = {}
        """The format of each numeric variable, which its first mention settles."""
        self.first_defined: dict[str, int | None] = {}
        """The line of each numeric variable whose first mention is a definition."""
        # Filled while they are matched.
        self.strings: dict[str, bytes] = {}
        self.numbers: dict[str, int] = {}

    def declare_string(self, name: str, where: Cursor) -> None:
        if name in self.formats:
            raise where.error(f"numeric variable with name '{name}' already exists")
        self.string_names.add(name)

    def declare_number(self, name: str, format: Format, line: int | None, where: Cursor) -> None:
        if name in self.string_names:
            raise where.error(f"string variable with name '{name}' already exists")
        if name not in self.formats:
            self.formats[name] = format
            self.first_defined[name] = line
        elif self.formats[name] != format:
            earlier = self.formats[name]
            raise where.error(f"format different from previous variable definition: {format}, not {earlier}")

    def forget_locals(self) -> None:
        self.strings = {name: value for name, value in self.strings.items() if name.startswith("$")}
        self.numbers = {name: value for name, value in self.numbers.items() if name.startswith("$")}
