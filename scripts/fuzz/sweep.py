"""Every pass on every module and GraphDef in a folder. Each input is read once."""

import copy
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

from trials import Stopped, Trial, check_output, outcome, run_passes

import tfopt
from tfopt.ir import Operation
from tfopt.passes.definition import Pipeline
from tfopt.passes.families import builtin_passes


def inputs_in(folder: Path) -> list[tuple[str, bytes]]:
    """In a fixed but mixed order, so that a run that is cut short has seen some of every kind."""
    inputs = [(path.name, path.read_bytes()) for path in sorted(folder.rglob("*.pbtxt"))]
    for path in sorted(folder.rglob("*.mlir")):
        chunks = re.split(rb"// -----.*", path.read_bytes())
        inputs += [(f"{path.stem}-{number}.mlir", chunk) for number, chunk in enumerate(chunks)]
    Random(0).shuffle(inputs)
    return inputs


def trials_of(name: str, data: bytes, passes: Sequence[str]) -> Iterator[Trial]:
    read = partial(_read, name, data)
    if outcome(read) != "passed":
        yield Trial(name, data, read)
        return
    subject = _Subject(read())
    for each in passes:
        yield Trial(f"{each}@{name}", data, partial(subject.transform, each))


def _read(name: str, data: bytes) -> Operation:
    if name.endswith(".pbtxt"):
        return tfopt.Model.load(data).module
    return tfopt.parse(data, allow_unregistered_dialects=True)


class _Subject:
    """Most passes leave most inputs alone. Then nothing is verified, and the next pass takes that copy."""

    def __init__(self, original: Operation) -> None:
        self._original = original
        self._fresh: tuple[Operation, list[object]] | None = None
        self._outputs: set[str] = set()

    def transform(self, name: str) -> None:
        module, before = self._fresh or (twin := copy.deepcopy(self._original), _contents(twin))
        self._fresh = None
        is_pipeline = isinstance(builtin_passes()[name], Pipeline)
        run_passes(module, name, verify_each=is_pipeline)
        if _contents(module) == before:
            self._fresh = module, before
            return
        try:
            tfopt.verify(module)
        except tfopt.Error as error:
            raise Stopped(name, error) from None
        if (text := tfopt.to_text(module)) not in self._outputs:
            check_output(text, name)
            self._outputs.add(text)


def _contents(module: Operation) -> list[object]:
    contents: list[object] = []
    for op in module.walk():
        contents += (op, op.signature, op.block, *op.operands, *op.successors)
        for region in op.regions:
            contents += [(block, *block.argument_types) for block in region.blocks]
    return contents
