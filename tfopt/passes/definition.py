"""What a row of the pass table says."""

from collections.abc import Callable, Sequence
from importlib import import_module

MODULE = "builtin.module"
FUNCTION = "func.func"
ANY = "any"

SKIP_VERIFIER = object()
"""What a pass returns if the verifier has nothing to say of its work, as when it edited nothing."""


class Option:
    """An option of a pass. It arrives as the keyword argument of the same name, with `_` for `-`.

    The default gives the type: a bool, an int, a string, or `()` for a comma-separated list of strings.
    """

    def __init__(
        self, name: str, default: bool | int | str | tuple[()], help: str, choices: Sequence[str] = ()
    ) -> None:
        self.name = name
        self.default = default
        self.help = help
        self.choices = choices

    def usage(self) -> str:
        """The option with its default, as it would be written."""
        default = "A,B" if self.default == () else self.default
        return f"{self.name}={str(default).lower() if isinstance(default, bool) else default}"


class Pass:
    """A pass: a function `run(op, *, option=...)` that edits `op` in place, or raises a `Diagnostic`.

    `run` is that function, or the name of the module under `tfopt.passes` that has it, which is then imported
    only if the pass is used. `on` names the kind of op that it takes.
    """

    def __init__(
        self, name: str, run: str | Callable[..., object], help: str, *options: Option, on: str = MODULE
    ) -> None:
        self.name = name
        self.run = run
        self.help = help
        self.options = options
        self.on = on

    @property
    def minds_graph_edges(self) -> bool:
        """Whether the pass itself answers for the edges between islands, or leaves all ops as they are."""
        families = ("executor.", "identity.remove_identities", "debug.", "simplify.symbol_dce")
        return isinstance(self.run, str) and self.run.startswith(families)

    def load(self) -> Callable[..., object]:
        if not isinstance(self.run, str):
            return self.run
        function: Callable[..., object] = import_module(f"tfopt.passes.{self.run}").run
        return function


class Pipeline(Pass):
    """A flag that stands for other passes: its `run(*, option=...)` returns them as pipeline text."""
