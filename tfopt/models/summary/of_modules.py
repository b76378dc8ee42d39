"""The summary of MLIR that was no model. Its public functions stand for signatures."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tfopt.dialects.tf.registry import find_op
from tfopt.ir import ElementsAttr, Operation, TensorType, Type, functions
from tfopt.models.summary.facts import SignatureFacts, TensorFacts, is_weight, tensor_facts, weight_facts
from tfopt.models.summary.report import CONTROL_FLOW_KEYS, ModelSummary
from tfopt.opdefs import Trait, has_trait, lookup
from tfopt.opdefs.interfaces import kind_of

_HOLDERS = ("builtin.module", "func.func", "tf_executor.graph", "tf_executor.island")


def summarize_module(module: Operation) -> ModelSummary:
    defined = module.walk("func.func")
    ops = Counter(op.name for op in module.walk() if _is_work(op))
    signatures = {
        functions.name_of(each): SignatureFacts(
            inputs=_side(each, "inputs", "%arg", functions.type_of(each).inputs),
            outputs=_side(each, "outputs", "#", functions.type_of(each).results),
        )
        for each in defined
        if each.string("sym_visibility") in (None, "public")
    }
    entry = signatures.get("main", next(iter(signatures.values()), SignatureFacts(inputs=[], outputs=[])))
    flow = Counter(v1_loops=ops["tf_executor.LoopCond"], v1_switches=len(_switches(module)))
    for name, count in ops.items():
        flow[CONTROL_FLOW_KEYS.get(kind_of(name) or "", "")] += count
    held = [
        _constants(module, "tf_saved_model.global_tensor"),
        _constants(module, *filter(_is_constant, ops)),
    ]
    return ModelSummary.of(
        "MLIR",
        signatures=signatures,
        variables=weight_facts(held[0]),
        constants=weight_facts(filter(is_weight, held[1])),
        functions=len(defined),
        control_flow=flow,
        custom_ops=sorted(name for name in ops if lookup(name) is None and not _is_registered(name)),
        ops=ops,
        **entry,
    )


def _is_work(op: Operation) -> bool:
    """The others only hold ops or end their blocks."""
    return op.name not in _HOLDERS and not has_trait(op, Trait.IsTerminator)


def _side(function: Operation, key: str, stem: str, types: Iterable[Type]) -> list[TensorFacts]:
    names = dict(enumerate(functions.entry_names(function, key)))
    return [
        tensor_facts(names.get(n, f"{stem}{n}"), f"{stem}{n}", None, type.element, type.shape)
        for n, type in enumerate(types)
    ]


def _switches(module: Operation) -> list[Operation]:
    found = module.walk("tf_executor.Switch", "tf_executor._SwitchN")
    return [op for op in found if not op.operands[1].defined_by("tf_executor.LoopCond")]


def _is_constant(name: str) -> bool:
    return name == "tf.Const" or name.endswith(".constant")


def _is_registered(name: str) -> bool:
    return name.startswith("tf.") and find_op(name.removeprefix("tf.")) is not None


def _constants(module: Operation, *names: str) -> Iterator[TensorType]:
    for op in module.walk(*names) if names else ():
        if isinstance(value := op.attr("value"), ElementsAttr) and isinstance(value.type, TensorType):
            yield value.type
