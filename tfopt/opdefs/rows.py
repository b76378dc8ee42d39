"""What a dialect declares of an op. Its table has one row an op, which is parsed on first use:

    NAME (OPERANDS) -> (RESULTS) {ATTRIBUTES} [REGIONS] FACTS

    x: f32|i32                 an operand or result, and its constraint from verifier/type_constraints.py
    args...: dtype             any number of them; regions are marked likewise
    v: resource read(Stack)    one that the op has an effect on
    axis: int                  a required attribute, and its kind from verifier/attribute_kinds.py
    axis?: int                 an optional one
    axis: int = 0              one whose absence stands for a default
    axis: int := 0             one whose default is written in when the op is parsed

The facts are words, and traits among them are verified in the order given:

    T=type(x)                  a derived attribute: `type`, `types`, `shape`, `shapes`, `count`,
                               `held_type` or `held_shape` of a group
    write(Send)                an effect of the whole op: `read`, `write`, `allocate` or `free`
    IsCommutative              a trait, from the list in traits.py
    HasParent<func.func>       a trait with parameters

One fact may say how the op hands its operands to functions or regions; see interfaces.py:

    call(f,args)               it calls the function that the attribute `f` names, with the operands `args`
    branch(input,then,else)    it runs one of the functions that these attributes name, with `input`
    loop(input,cond,body)      it loops over `input`, with these two functions
    branch(), loop(input)      likewise, with its regions
    wrapper()                  it runs its one region once, and returns what that yields

A line `[convolution]` starts a family: the ops below it have their verifiers, shape rules and folds in
`convolution.py`, and their kernels in `kernels/convolution.py`. The default family is `ops`. A row with
only a name, and perhaps traits, puts an op into a family without registering it.
"""

from typing import NamedTuple

from tfopt.errors import Error, suggestion
from tfopt.ir import (
    I32,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    ShapeAttr,
    StringAttr,
    bool_attr,
)
from tfopt.opdefs.tables import take_list
from tfopt.opdefs.traits import TRAITS, Trait

OPERAND_SEGMENTS = "operandSegmentSizes"
RESULT_SEGMENTS = "resultSegmentSizes"

_SEGMENT_TRAITS = {
    Trait.AttrSizedOperandSegments: OPERAND_SEGMENTS,
    Trait.AttrSizedResultSegments: RESULT_SEGMENTS,
}
ACTIONS = ("read", "write", "allocate", "free")
_INTERFACES = ("call", "branch", "loop", "wrapper")

Effect = tuple[str, str]
"""An action (`read`, `write`, `allocate` or `free`) and a kind of resource (`Variable`, `Send`, ...)."""


class Interface(NamedTuple):
    """How an op hands operands on. Without `attributes`, a branch or a loop runs its regions."""

    kind: str
    group: str
    """The operands that are handed on, if any."""
    attributes: tuple[str, ...]
    """Those that name the functions."""


def _split_call(word: str) -> tuple[str, str]:
    head, _, argument = word.removesuffix(")").partition("(")
    return head, argument


class Group:
    """A declared operand or result: one value, or any number if it is variadic."""

    __slots__ = ("constraint", "effects", "is_variadic", "name")

    def __init__(self, text: str) -> None:
        label, self.constraint, *effects = text.split()
        self.name = label.rstrip(".:")
        self.is_variadic = label.endswith("...:")
        self.effects: tuple[Effect, ...] = tuple(map(_split_call, effects))


class AttributeInfo:
    """An inherent attribute: one that prints inside `<{...}>`."""

    __slots__ = ("_default", "is_populated", "is_required", "kind", "name")

    def __init__(self, text: str) -> None:
        label, self.kind, *default = text.split(" ", 3)
        self.name = label.rstrip("?:")
        self.is_required = not default and not label.endswith("?:")
        self.is_populated = ":=" in default[:1]
        self._default = default[1] if default else None

    @property
    def default(self) -> Attribute | None:
        text = self._default
        if text is None:
            return None
        if text[0] == '"':
            return StringAttr(text[1:-1].replace("\\t", "\t").replace("\\n", "\n"))
        if text[0] == "[":
            numbers = tuple(int(item) for item in text[1:-1].split(",") if item)
            return ShapeAttr(numbers) if self.kind == "shape" else ArrayAttr.of_integers(numbers)
        if text[0] == "#":
            return OpaqueAttr(text)
        if self.kind == "bool":
            return bool_attr(text == "true")
        return FloatAttr(float(text)) if self.kind == "float" else IntegerAttr(int(text))


class OpInfo:
    """A row of the table.

    `derived` maps an attribute's name to how it follows from a group, and that group's name: `("type", "x")`.
    `traits` maps each trait to its parameters. `regions` has their names; the last may end in `...`.
    """

    __slots__ = (
        "attributes",
        "derived",
        "effects",
        "interface",
        "name",
        "operands",
        "populated",
        "regions",
        "results",
        "traits",
    )

    def __init__(self, name: str, row: str) -> None:
        operands, row = take_list(row, "(", ") ->")
        results, row = _take_results(row)
        attributes, row = take_list(row, "{", "}")
        self.regions, row = take_list(row, "[", "]")
        self.name = name
        self.operands = [Group(text) for text in operands]
        self.results = [Group(text) for text in results]
        self.attributes = {info.name: info for info in map(AttributeInfo, attributes)}
        self.derived: dict[str, tuple[str, str]] = {}
        self.effects: list[Effect] = []
        self.interface: Interface | None = None
        self.traits: dict[Trait, tuple[str, ...]] = {}
        for fact in row.split():
            self._add_fact(fact)
        self.populated = self._populated()

    def _populated(self) -> DictAttr:
        """The attributes that an op gets if it is parsed without them."""
        defaults = {key: info.default for key, info in self.attributes.items() if info.is_populated}
        for key, groups in (OPERAND_SEGMENTS, self.operands), (RESULT_SEGMENTS, self.results):
            if key in self.attributes:
                defaults[key] = DenseArrayAttr([0] * len(groups), I32)
        return DictAttr({key: value for key, value in defaults.items() if value is not None})

    def _add_fact(self, fact: str) -> None:
        if "=" in fact:
            name, _, source = fact.partition("=")
            self.derived[name] = _split_call(source)
        elif "(" not in fact:
            self._add_trait(*fact.removesuffix(">").partition("<")[::2])
        elif fact.startswith(ACTIONS):
            self.effects.append(_split_call(fact))
        else:
            self._add_interface(*_split_call(fact))

    def _add_trait(self, name: str, parameters: str) -> None:
        if name not in TRAITS:
            raise Error(f"the row of '{self.name}' has the unknown trait '{name}'{suggestion(name, TRAITS)}")
        trait = TRAITS[name]
        if trait is Trait.EndsWith:
            self.traits[Trait.SingleBlock] = ()
        if key := _SEGMENT_TRAITS.get(trait):
            self.attributes[key] = AttributeInfo(f"{key}?: dense_int32s")
        self.traits[trait] = (*self.traits.get(trait, ()), *parameters.split(",")) if parameters else ()

    def _add_interface(self, kind: str, parameters: str) -> None:
        if kind not in _INTERFACES:
            raise Error(f"the row of '{self.name}' has the unknown fact '{kind}'")
        names = parameters.split(",")
        group = names.pop(-1 if kind == "call" else 0)
        self.interface = Interface(kind, group, tuple(filter(None, names)))


def _take_results(row: str) -> tuple[list[str], str]:
    """Like `take_list`, for a list whose items may have parentheses of their own."""
    end = row.index(")")
    while row.count("(", 0, end) > row.count(")", 0, end + 1):
        end = row.index(")", end + 1)
    return row[1:end].split(", ") if end > 1 else [], row[end + 2 :]
