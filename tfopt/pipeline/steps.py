"""The steps of a pipeline, and how they are written: `a,func.func(b,c{option=1})`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, cast

from tfopt.errors import Error, suggestion
from tfopt.passes.definition import (
    ANY,
    MODULE,
    OnEach,
    Option,
    OptionValue,
    Pass,
    Pipeline,
    Stage,
    WithOptions,
)
from tfopt.passes.families import builtin_passes

MAX_NESTING = 100

_TRUTH = {"": True, "true": True, "1": True, "false": False, "0": False}


class PipelineError(Error):
    """A pipeline or the options of a pass are wrongly written."""


class UnknownPass(PipelineError):
    """No pass of that name is known, at least without looking for plugins."""


class Run(NamedTuple):
    """Run one pass. `written` is its options as they were given, and `passes` those that it may name."""

    row: Pass
    options: Mapping[str, OptionValue]
    written: str
    passes: Mapping[str, Pass]

    def __str__(self) -> str:
        return f"{self.row.name}{{{self.written}}}" if self.written else self.row.name


class Nest(NamedTuple):
    """Run steps on each op of one kind that lies directly in the current op."""

    anchor: str
    steps: list["Step"]

    def __str__(self) -> str:
        return f"{self.anchor}({','.join(map(str, self.steps))})"


Step = Run | Nest


def parse_pipeline(text: str, passes: Mapping[str, Pass] | None = None) -> list[Step]:
    """Read the steps for a module. The outer `builtin.module(...)` may be left out."""
    passes = builtin_passes() if passes is None else passes
    wrapped = re.fullmatch(rf"\s*(?:{MODULE}|{ANY})\s*\((.*)\)\s*", text, re.DOTALL)
    is_one_element = len(_split(text, ",")) == 1
    return _parse_steps(wrapped[1] if wrapped and is_one_element else text, MODULE, passes, 0)


def _parse_steps(text: str, anchor: str, passes: Mapping[str, Pass], depth: int) -> list[Step]:
    if depth > MAX_NESTING:
        raise PipelineError(f"the pipeline nests deeper than the limit of {MAX_NESTING}")
    if not text.strip():
        return []
    steps: list[Step] = []
    for element in _split(text, ","):
        match = re.fullmatch(r"\s*([\w.-]+)\s*(?:\((.*)\)|\{(.*)\})?\s*", element, re.DOTALL)
        if match is None:
            raise PipelineError(f"expected 'pass', 'pass{{options}}' or 'op(passes)', but found '{element}'")
        name, inner, options = match.groups()
        if inner is not None:
            if name != ANY and "." not in name:
                raise PipelineError(f"'{name}(...)' needs an op name; options go in braces: {name}{{...}}")
            steps.append(Nest(name, _parse_steps(inner, name, passes, depth + 1)))
        else:
            steps += steps_for(find_pass(name, passes), options or "", passes, anchor)
    return merge(steps)


def find_pass(name: str, passes: Mapping[str, Pass]) -> Pass:
    if name not in passes:
        refuse_missing(name)
        raise UnknownPass(f"'{name}' does not refer to a registered pass{suggestion(name, passes)}")
    return passes[name]


def refuse_missing(name: str) -> None:
    """Raise if `name` is a pass of TensorFlow's that we do not have."""
    from tfopt.passes.missing import missing_passes

    if name in missing_passes():
        raise UnknownPass(f"'{name}' is a pass of TensorFlow that tfopt does not have; see -list-passes")


def steps_for(row: Pass, written: str, passes: Mapping[str, Pass], anchor: str = MODULE) -> list[Step]:
    """The steps that run `row` with these options, from an op of the kind `anchor`."""
    options = dict(_parse_options(row, written))
    if isinstance(row, Pipeline):
        return _expand(cast(Iterable[Stage], row.load()(**options)), passes, anchor)
    step = Run(row, options, written.strip(), passes)
    if row.on in (anchor, ANY):
        return [step]
    if row.on == MODULE:
        raise PipelineError(f"'{row.name}' runs on '{MODULE}', so it cannot be nested in '{anchor}'")
    return [step if anchor == ANY else Nest(row.on, [step])]


def _expand(stages: Iterable[Stage], passes: Mapping[str, Pass], anchor: str) -> list[Step]:
    """The steps of a pipeline. Those of a pipeline within it take its place."""
    steps: list[Step] = []
    for stage in stages:
        match stage:
            case OnEach():
                steps.append(Nest(stage.anchor, _expand(stage.stages, passes, stage.anchor)))
            case WithOptions():
                row = find_pass(stage.name, passes)
                steps += steps_for(row, _write_options(row, stage.options), passes, anchor)
            case _:
                steps += steps_for(find_pass(stage, passes), "", passes, anchor)
    return merge(steps)


def _write_options(row: Pass, options: Mapping[str, OptionValue]) -> str:
    """Those that differ from their defaults, as a reproducer will have them."""
    defaults = {option.name: option.default for option in row.options}
    named = {name.replace("_", "-"): value for name, value in options.items()}
    return " ".join(f"{name}={_write(value)}" for name, value in named.items() if value != defaults.get(name))


def _write(value: OptionValue) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    text = ",".join(map(_write, value)) if isinstance(value, tuple) else str(value)
    return f"{{{text}}}" if re.search(r"""[\s,{'"]""", text) else text


def merge(steps: Iterable[Step]) -> list[Step]:
    """Join neighbouring nests, so that each function goes through all their passes in one go."""
    merged: list[Step] = []
    for step in steps:
        last = merged[-1] if merged else None
        if isinstance(step, Nest) and isinstance(last, Nest) and last.anchor == step.anchor:
            last.steps.extend(step.steps)
        else:
            merged.append(Nest(step.anchor, list(step.steps)) if isinstance(step, Nest) else step)
    return merged


def _parse_options(row: Pass, written: str) -> Iterator[tuple[str, OptionValue]]:
    known = {option.name: option for option in row.options}
    values: dict[str, OptionValue] = {option.name: option.default for option in row.options}
    for word in filter(None, _split(_unwrap(written), " \t\n")):
        name, _, text = word.partition("=")
        if name not in known:
            hint = suggestion(name, known) or f"; it has {', '.join(known) or 'none'}"
            raise PipelineError(f"'{row.name}' has no option '{name}'{hint}")
        value = _convert(row, known[name], _unwrap(text))
        earlier = values[name]
        values[name] = earlier + value if isinstance(earlier, tuple) and isinstance(value, tuple) else value
    return ((name.replace("-", "_"), value) for name, value in values.items())


def _convert(row: Pass, option: Option, text: str) -> OptionValue:
    if isinstance(option.default, tuple):
        return tuple(_unwrap(item) for item in _split(text, ",") if item)
    if isinstance(option.default, bool):
        if text.lower() in _TRUTH:
            return _TRUTH[text.lower()]
        wanted = "true or false"
    elif isinstance(option.default, int):
        if re.fullmatch(r"[-+]?[0-9]{1,19}", text):
            return int(text)
        wanted = "an integer"
    elif isinstance(option.default, float):
        if re.fullmatch(r"[-+]?(inf|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)", text):
            return float(text)
        wanted = "a number"
    elif text in option.choices or not option.choices:
        return text
    else:
        wanted = f"one of {', '.join(option.choices)}"
    raise PipelineError(f"option '{option.name}' of '{row.name}' takes {wanted}, not '{text}'")


def _unwrap(text: str) -> str:
    """Drop the quotes or braces around a value."""
    text = text.strip()
    is_wrapped = len(text) > 1 and text[0] + text[-1] in ("''", '""', "{}") and len(_split(text, ", ")) == 1
    return text[1:-1] if is_wrapped else text


def _split(text: str, separators: str) -> list[str]:
    """Split at separators that are outside brackets and quotes."""
    parts, start, closers = [], 0, []
    for token in re.finditer(rf"""'[^']*'|"[^"]*"|[(){{}}'"{separators}]""", text):
        if token[0] in ("(", "{"):
            closers.append(")" if token[0] == "(" else "}")
        elif token[0] in (")", "}", "'", '"'):
            if not closers or closers.pop() != token[0]:
                raise PipelineError(f"unbalanced {token[0]} at character {token.end()} of '{text[:200]}'")
        elif token[0] in separators and not closers:
            parts.append(text[start : token.start()])
            start = token.end()
    if closers:
        raise PipelineError(f"missing {closers[-1]} at the end of '{text[:200]}'")
    return [*parts, text[start:]]


def outline(step: Step, indent: str = "") -> str:
    """Like `str`, with a line for each pass."""
    if isinstance(step, Run):
        return f"{indent}{step}"
    inner = ",\n".join(outline(each, f"{indent}  ") for each in step.steps)
    return f"{indent}{step.anchor}(\n{inner}\n{indent})"
