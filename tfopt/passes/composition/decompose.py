"""Replace each op that no dialect defines by the body of its composition, the `tfr.func` named after it.

    %y = "tf.MyTwice"(%x)      =>      %0 = "tfr.cast"(%x)
                                       %1 = tfr.call @tf__add(%0, %0)
                                       %y = "tfr.cast"(%1)

Branches and loops on attributes are worked out, and calls of other compositions are inlined, to a depth
of 12. An op with an attribute that its composition does not declare is reported, and stays.
`-tfr-raise-to-tf` turns the remaining calls into ops; `-tfr-expand` does both, and takes models.
"""

from tfopt.dialects.tfr import CALL
from tfopt.ir import Operation
from tfopt.ir.diagnostic import attempt_each, report
from tfopt.passes.composition import calls
from tfopt.passes.composition.library import Compositions, functions_with_libraries
from tfopt.passes.composition.simplifier import ACTIVATION_RULES, MOST_OPS, simplify

_ROUNDS = 12


def run(root: Operation) -> bool:
    attempt_each(lambda pair: _decompose(*pair), functions_with_libraries(root))
    return True


def _decompose(function: Operation, library: Compositions) -> None:
    denied: set[Operation] = set()
    most_ops = MOST_OPS * len(function.walk())
    for _ in range(_ROUNDS):
        simplify(function, ACTIVATION_RULES, only_present=True)
        has_changed = _call_compositions(function, library, denied)
        for call in function.walk(CALL):
            if callee := calls.definition(call.symbol("callee"), library):
                most_ops -= len(calls.inline(call, callee))
                has_changed = True
                if most_ops < 0:
                    raise callee.error("this composition grows without end")
        if not has_changed:
            return


def _call_compositions(function: Operation, library: Compositions, denied: set[Operation]) -> bool:
    has_changed = False
    for op in function.walk(post_order=True):
        composition = calls.composition_of(op.name, library)
        if composition is None:
            continue
        if undeclared := calls.undeclared_attributes(op, composition, library):
            if op not in denied:
                denied.add(op)
                report(op.error(f"Denied unregistered attribute was found: {undeclared[0]}"))
            break
        calls.replace_by_call(op, composition, library)
        has_changed = True
    return has_changed
