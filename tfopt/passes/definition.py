"""What the row of a pass says, and what a pipeline is made of."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from tfopt.ir import Operation

MODULE = "builtin.module"
FUNCTION = "func.func"
ANY = "any"

OptionValue = bool | int | float | str | tuple[str, ...]


class Option:
    """An option of a pass. It arrives as the keyword argument of the same name, with `_` for `-`.

    The default gives the type: a bool, an int, a float, a string, or `()` for a list such as `a,b`.
    """

    def __init__(
        self, name: str, default: bool | int | float | str | tuple[()], help: str, choices: Sequence[str] = ()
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

    It returns whether it changed anything: False only if it is sure that it did not. Unless it returns False,
    `op` is verified afterwards, so a plugin's pass may return None. See also `Rewired`.

    run                that function, or the name of the module under `tfopt.passes` that has it, which is
                       then imported only if the pass is used
    on                 the kind of op that it takes
    takes_models       if not, it is refused on a GraphDef or a SavedModel, and on MLIR that stores one
    for_tests          it exists only to show or exercise something in tests, and is listed apart
    minds_graph_edges  it answers for the edges between islands itself, or leaves all ops as they are;
                       otherwise islands keep their prerequisites, whatever it does inside them
    runs_passes        it gets a `PassManager`, as the keyword argument `manager`
    finds_functions    it gets its module's `SymbolTable`, as the keyword argument `symbols`: one for all
                       functions, and only for lookups
    serves             it works on the graph that serves a model: one signature or some outputs, fetched
                       together, with the values of the variables
    """

    def __init__(
        self,
        name: str,
        run: str | Callable[..., object],
        help: str,
        *options: Option,
        on: str = MODULE,
        takes_models: bool = True,
        for_tests: bool = False,
        minds_graph_edges: bool = False,
        runs_passes: bool = False,
        finds_functions: bool = False,
        serves: bool = False,
    ) -> None:
        self.name = name
        self.run = run
        self.help = help
        self.options = options
        self.on = on
        self.takes_models = takes_models
        self.for_tests = for_tests
        self.minds_graph_edges = minds_graph_edges
        self.runs_passes = runs_passes
        self.finds_functions = finds_functions
        self.serves = serves

    def load(self) -> Callable[..., object]:
        if not isinstance(self.run, str):
            return self.run
        function: Callable[..., object] = import_module(f"tfopt.passes.{self.run}").run
        return function


class Rewired(NamedTuple):
    """What a pass may return if it only sent `users` to values in their reach, and erased pure ops.

    Only those users are verified then, which spares a walk over a large module.
    """

    users: Sequence["Operation"]


class Pipeline(Pass):
    """A flag that stands for other passes: its `run(*, option=...)` returns them as a list of `Stage`s."""


class WithOptions:
    """A stage that names a pass or a pipeline, with options spelled as its `run` takes them."""

    def __init__(self, name: str, /, **options: OptionValue) -> None:
        self.name = name
        self.options = options


class OnEach:
    """Stages to run on each op of one kind, such as each function."""

    def __init__(self, anchor: str, *stages: "Stage") -> None:
        self.anchor = anchor
        self.stages = stages


Stage = str | WithOptions | OnEach
"""An entry of a pipeline. A string is the name of a pass, or of another pipeline."""


class PassManager(Protocol):
    """Lets a pass run others in the course of its work, where `-diff`, the dumps and the timer see them."""

    def prepare(self, pipeline: str, anchor: str) -> Callable[["Operation"], None] | None:
        """What runs the `anchor(...)` parts of the text on one op of that kind; None if it has none.

        The IR around that op may be half edited, so nothing is verified until the outer pass ends.
        """
