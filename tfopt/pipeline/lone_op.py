"""Running passes on a top-level op that is not a module.

The op stays in the module that the parser put around it, so that passes find a symbol table as ever.
"""

from collections.abc import Sequence

from tfopt.ir import Diagnostic, Operation
from tfopt.passes.definition import ANY
from tfopt.pipeline.steps import Nest, Step


def only_op(module: Operation) -> Operation:
    ops = module.body.ops()
    if len(ops) != 1:
        raise Diagnostic(module.where, f"source must contain a single top-level operation, found: {len(ops)}")
    return ops[0]


def steps_on(op: Operation, steps: Sequence[Step]) -> list[Step]:
    """Turn steps that were meant for a module into those that reach only `op`, from the module around it."""
    inner: list[Step] = []
    for step in steps:
        if isinstance(step, Nest):
            inner += step.steps if step.anchor == op.name else [step]
        elif step.row.on == ANY:
            inner.append(step)
        else:
            raise op.error(f"can't run '{step.row.name}', a pass for '{step.row.on}', on '{op.name}' op")
    return [Nest(op.name, inner)]
