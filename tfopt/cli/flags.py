"""Command-line flags as LLVM spells them: one dash or two, `-flag=value` or `-flag value`, anywhere.

Neither click nor argparse can express a flag whose value is optional and never the next word, which
every pass flag is, and importing click alone takes longer than the rest of a small run.
"""

from collections.abc import Iterable, Iterator, Sequence

from tfopt import __version__
from tfopt.errors import Error, suggestion

_TRUTH = {"true": True, "TRUE": True, "True": True, "1": True}
_TRUTH |= {"false": False, "FALSE": False, "False": False, "0": False}


class UsageError(Error):
    """The command line is wrong."""


class UnknownFlag(UsageError):
    def __init__(self, name: str, known: Iterable[str]) -> None:
        super().__init__(f"unknown flag '-{name}'{suggestion(name, known, '-{}')}")
        self.name = name


class Flag:
    """One flag. Without `value`, the name of its value in the help, it is a switch.

    An `optional` value must follow `=`. An `attached` one may follow the name directly, as in `-j4`.
    """

    def __init__(
        self,
        name: str,
        help: str,
        value: str = "",
        *,
        aliases: Sequence[str] = (),
        choices: Sequence[str] = (),
        optional: bool = False,
        attached: bool = False,
    ) -> None:
        self.name = name
        self.help = help
        self.value = value or "|".join(choices)
        self.aliases = aliases
        self.choices = choices
        self.optional = optional
        self.attached = attached

    def usage(self) -> str:
        names = ", ".join(f"-{name}" for name in (self.name, *self.aliases))
        if not self.value:
            return names
        return f"{names}[={self.value}]" if self.optional else f"{names}={self.value}"


HELP = Flag("help", "Show this help", aliases=["h"])
VERSION = Flag("version", "Show the version")


class Arguments:
    """A parsed command line. Where a flag is given twice, the single-valued getters take the last."""

    def __init__(self, argv: Sequence[str], flags: Iterable[Flag]) -> None:
        self.given: list[tuple[str, str]] = []
        """Each flag's name and value, in order. An optional value that is absent is empty."""
        self.paths: list[str] = []
        """The words that are not flags."""
        self.rest: list[str] = []
        """The words after `--`."""
        self._flags = {name: flag for flag in (*flags, HELP, VERSION) for name in (flag.name, *flag.aliases)}
        words = iter(argv)
        for word in words:
            if word == "--":
                self.rest = list(words)
            elif word == "-" or not word.startswith("-"):
                self.paths.append(word)
            else:
                self.given.append(self._read(word[1:].removeprefix("-"), words))

    def _read(self, word: str, words: Iterator[str]) -> tuple[str, str]:
        name, equals, value = word.partition("=")
        flag = self._flags.get(name)
        if flag is None:
            for prefix, candidate in self._flags.items():
                if candidate.attached and word.startswith(prefix):
                    return candidate.name, word.removeprefix(prefix)
            raise UnknownFlag(name, self._flags)
        if not flag.value:
            if value and value not in _TRUTH:
                raise UsageError(f"-{name} takes true or false, not '{value}'")
            return flag.name, value or "true"
        if not equals and not flag.optional:
            following = next(words, None)
            if following is None:
                raise UsageError(f"-{name} needs a value: {flag.usage()}")
            value = following
        if flag.choices and value not in flag.choices and (value or not flag.optional):
            raise UsageError(f"-{name} takes one of {', '.join(flag.choices)}, not '{value}'")
        return flag.name, value

    def only_path(self, also: Sequence[str] = ()) -> str:
        """The one input file, or `-` for stdin if none is named."""
        path, *others = [*self.paths, *also] or ["-"]
        if others:
            raise UsageError(f"expected one input file, but got '{path}' and '{others[0]}'")
        return path

    def all(self, name: str) -> list[str]:
        return [value for given, value in self.given if given == name]

    def listed(self, name: str) -> list[str]:
        """The items of all the values of a flag that takes `A,B`."""
        return [item for value in self.all(name) for item in value.split(",")]

    def has(self, name: str) -> bool:
        return bool(self.all(name))

    def text(self, name: str, default: str = "") -> str:
        return [default, *self.all(name)][-1]

    def on(self, name: str, default: bool = False) -> bool:
        return _TRUTH[self.text(name, str(default))]

    def count(self, name: str, default: int) -> int:
        """The value of a flag that takes a whole number, zero or more."""
        value = self.text(name, str(default))
        if not (value.isascii() and value.isdigit() and len(value) < 20):
            raise UsageError(f"-{name} takes a whole number, not '{value}'")
        return int(value)


def describe(flags: Iterable[Flag]) -> str:
    """Lay out flags and their help in two columns."""
    rows = ((f"  {flag.usage()}", flag.help) for flag in flags)
    return "\n".join(
        f"{usage:38}{help}" if len(usage) < 37 else f"{usage}\n{'':38}{help}" for usage, help in rows
    )


def answer_question(arguments: Arguments, command: str, about: str, flags: Iterable[Flag]) -> bool:
    """Print the help or the version if one was asked for, and say whether it was."""
    if arguments.on("help"):
        print(f"{about.strip()}\n\nFlags:\n{describe([*flags, HELP, VERSION])}")
    elif arguments.on("version"):
        print(command, __version__)
    else:
        return False
    return True
