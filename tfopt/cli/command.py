"""The click command that all of ours are, with flags as LLVM spells them.

A flag takes one dash or two, as `-flag=value` or `-flag value`, in any position. click alone would read
`-opt-typo` as `-o pt-typo`, so each flag is first respelled as `--flag=value`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

import click

from tfopt import __version__
from tfopt.cli import process
from tfopt.errors import Error, suggestion

_TRUTH = dict.fromkeys(["", "true", "True", "TRUE", "1"], True)
_TRUTH |= dict.fromkeys(["false", "False", "FALSE", "0"], False)


class UsageError(Error):
    """The command line is wrong."""


def unknown_flag(name: str, known: Iterable[str]) -> UsageError:
    return UsageError(f"unknown flag '-{name}'{suggestion(name, known, '-{}')}")


def whole_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise click.BadParameter(f"it takes a whole number, not '{text}'")
    return int(text)


def _truth(text: str) -> bool:
    if text not in _TRUTH:
        raise click.BadParameter(f"it takes true or false, not '{text}'")
    return _TRUTH[text]


class Flag:
    """An option. With neither a `metavar` nor `choices` it is a switch, which `=false` turns off.

    A flag with an `implied` value takes another only after `=`. An `attached` value may follow the name
    directly, as in `-j4`. An `ordered` flag keeps its place among the pass flags.
    """

    def __init__(
        self,
        spelling: str,
        help: str,
        metavar: str = "",
        *,
        type: Callable[[str], object] = str,
        choices: Sequence[str] = (),
        aliases: Sequence[str] = (),
        implied: str | None = None,
        multiple: bool = False,
        attached: bool = False,
        ordered: bool = False,
    ) -> None:
        self.spelling = spelling
        self.spellings = [spelling, *aliases]
        self.help = help
        self.metavar = metavar or "|".join(choices)
        self.type = type if self.metavar else _truth
        self.choices = choices
        self.implied = implied if self.metavar else "true"
        self.multiple = multiple
        self.attached = attached
        self.ordered = ordered

    def option(self) -> click.Option:
        return click.Option(
            [f"--{self.spelling}", _parameter_name(self.spelling)],
            type=click.Choice(self.choices) if self.choices else self.type,
            multiple=self.multiple,
        )

    def usage(self) -> str:
        names = ", ".join(f"-{spelling}" for spelling in self.spellings)
        if not self.metavar:
            return names
        return f"{names}={self.metavar}" if self.implied is None else f"{names}[={self.metavar}]"


def _parameter_name(spelling: str) -> str:
    return spelling.replace("-", "_")


class Arguments(click.Context):
    """A parsed command line, with its values by the spelling of their flags."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ordered: list[tuple[str, str]] = []
        """The name and the value of each pass flag and each ordered flag."""
        self.rest: list[str] = []
        """The words after `--`, for a command that does not take them as paths."""
        self.given: dict[str, click.Option] = {}
        """The other flags that it has, by their spellings."""

    @property
    def paths(self) -> Sequence[str]:
        return self.all("paths")

    def only_path(self) -> str:
        """The one input file, or `-` for stdin if none is named."""
        path, *others = self.paths or ["-"]
        if others:
            raise UsageError(f"expected one input file, but got '{path}' and '{others[0]}'")
        return path

    def value(self, spelling: str, default: Any = None) -> Any:
        """What the flag's type made of its last value."""
        value = self.params.get(_parameter_name(spelling))
        return default if value is None else value

    def has(self, spelling: str) -> bool:
        return self.value(spelling) not in (None, ())

    def on(self, spelling: str, default: bool = False) -> bool:
        return bool(self.value(spelling, default))

    def text(self, spelling: str, default: str = "") -> str:
        return str(self.value(spelling, default))

    def all(self, spelling: str) -> list[Any]:
        """Every value of a `multiple` flag."""
        return list(self.value(spelling, ()))

    def listed(self, spelling: str) -> list[str]:
        """The items of every value of a `multiple` flag that takes `A,B`."""
        return [item for value in self.all(spelling) for item in value.split(",")]


class Command(click.Command):
    """Its callback takes the `Arguments` and returns the exit status.

    `groups` has the flags under their headings in the help. `expand` may rewrite the words before they are
    read. If it `takes_passes`, a flag that is not its own is taken for a pass.
    """

    context_class = Arguments

    def __init__(
        self,
        name: str,
        *,
        usages: Sequence[str],
        groups: Mapping[str, Sequence[Flag]],
        expand: Callable[[Sequence[str]], list[str]] = list,
        takes_passes: bool = False,
        takes_rest: bool = False,
        error_status: int = 1,
        usage_status: int | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(name, add_help_option=False, **settings)
        questions = [Flag("help", "Show this help", aliases=["h"]), Flag("version", "Show the version")]
        self.usages = usages
        self.groups = {**groups, "Help": [*groups.get("Help", ()), *questions]}
        flags = [flag for group in self.groups.values() for flag in group]
        self.flags = {spelling: flag for flag in flags for spelling in flag.spellings}
        self.params.append(click.Argument(["paths"], nargs=-1))
        self._expand = expand
        self._takes_passes = takes_passes
        self._takes_rest = takes_rest
        self._error_status = error_status
        self._usage_status = usage_status or error_status

    def read(self, argv: Sequence[str]) -> Arguments:
        """Parse a command line, or raise `UsageError`."""
        try:
            arguments = self.make_context(self.name, self._expand(argv))
        except click.BadParameter as error:
            assert error.param is not None
            spelling = error.param.opts[0].removeprefix("--")
            raise UsageError(f"bad value for -{spelling}: {error.message}") from None
        assert isinstance(arguments, Arguments)
        return arguments

    def run(self, argv: Sequence[str]) -> int:
        """Run in this process. Return the exit status, or raise an `Error` that has not been shown."""
        return self.invoke(self.read(argv))

    def status_of(self, argv: Sequence[str]) -> int:
        """Like `run`, but an error is shown on stderr and becomes the status."""
        return process.guarded(str(self.name), lambda: self.run(argv), self._status_after)

    def start(self) -> NoReturn:
        """Be the whole process."""
        process.own(self.status_of)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        assert isinstance(ctx, Arguments)
        options: list[str] = []
        paths: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                (ctx.rest if self._takes_rest else paths).extend(words)
            elif word == "-" or not word.startswith("-"):
                paths.append(word)
            else:
                name, value = self._respell(word[1:].removeprefix("-"), words)
                if name in self.flags and not self.flags[name].ordered:
                    options.append(f"--{name}={value}")
                    ctx.given[name] = self.flags[name].option()
                else:
                    ctx.ordered.append((name, value))
        return super().parse_args(ctx, [*options, "--", *paths])

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """No flag has a default, so only those that are given cost a click option."""
        assert isinstance(ctx, Arguments)
        return [*ctx.given.values(), *self.params]

    def invoke(self, ctx: click.Context) -> int:
        """Help with passes is left to the callback, which knows them."""
        assert isinstance(ctx, Arguments) and self.callback
        if ctx.on("help") and not ctx.ordered:
            print(ctx.get_help())
        elif ctx.on("version"):
            print(self.name, __version__)
        else:
            return int(ctx.invoke(self.callback, ctx))
        return 0

    def get_help(self, ctx: click.Context) -> str:
        from tfopt.cli.help_pages import command_page

        sections = {
            title: [(flag.usage(), flag.help) for flag in flags] for title, flags in self.groups.items()
        }
        return command_page([f"{self.name} {usage}" for usage in self.usages], self.help or "", sections)

    def _respell(self, word: str, following: Iterator[str]) -> tuple[str, str]:
        """The name and the value that a word means, without its dashes. The value may be the next word."""
        name, equals, value = word.partition("=")
        flag = self.flags.get(name)
        if flag is None:
            for prefix, candidate in self.flags.items():
                if candidate.attached and word.startswith(prefix):
                    return candidate.spelling, word.removeprefix(prefix)
            if not self._takes_passes:
                raise unknown_flag(name, self.flags)
            return name, value
        if flag.implied is not None:
            return flag.spelling, value or flag.implied
        given = value if equals else next(following, None)
        if given is None:
            raise UsageError(f"-{name} needs a value: {flag.usage()}")
        return flag.spelling, given

    def _status_after(self, error: Exception) -> int:
        return self._usage_status if isinstance(error, UsageError) else self._error_status
