"""Stagger a training loop, so that the SparseCores and the dense cores work at the same time.

    while cond:                       forward(0); core(0); forward(1)
      forward(i)             =>       while cond: backward(i - 2); core(i - 1); forward(i)
      core(i)                         backward(n - 2); core(n - 1); backward(n - 1)
      backward(i)

The step is cut as by `-tf-embedding-sequencing`, and must be the body of one `tf.While`. This changes what is
computed by design: a lookup does not yet see the update of the step before it, and a loop of fewer than two
steps fails an assertion. A module marked `forward_sequential` or `backward_sequential` is left alone.
"""

from tfopt.analysis.resource_aliases import resources_among
from tfopt.ir import Operation, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.embedding.outlining import CALL, outline_parts
from tfopt.passes.embedding.parts import find_parts
from tfopt.passes.embedding.pipelining.staggering import Staggering
from tfopt.passes.embedding.seeds import find_loop, find_step


def run(module: Operation) -> bool:
    step = find_step(module, takes_sequential=False)
    if step is None:
        return False
    loop = find_loop(module, step.body)
    if loop is None or loop.symbol("body") != functions.name_of(step.body):
        raise step.body.op_error("unable to find while body user.")
    symbols = SymbolTable(module)
    _bypass_returned_resources(step.body, symbols)
    calls = outline_parts(step, find_parts(step, is_sequencing=False), symbols)
    Staggering(loop, step.body, calls, symbols).run()
    for call in calls[1:]:
        if function := symbols.function(call.attr("f")):
            symbols.erase(function)
    symbols.erase(step.body)
    return True


def _bypass_returned_resources(body: Operation, symbols: SymbolTable) -> None:
    """A handle that a callee merely passes on must not tie the parts together."""
    for call in (op for op in body.body if op.name == CALL):
        name = call.symbol("f")
        if symbols.lookup(name) is None:
            raise body.error(f"Symbol not found in SymbolTable: {name}")
        callee = symbols.function(name)
        if callee is None:
            raise body.error(f"Invalid callee: {name}")
        if len(callee.regions[0].blocks) != 1:
            continue
        for result in resources_among(call.results):
            source = callee.body.terminator.operands[result.index]
            while identity := source.defined_by("tf.Identity"):
                source = identity.operands[0]
            if source.op is None:
                result.replace_uses(call.operands[source.index])
