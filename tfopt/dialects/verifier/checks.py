"""All the checks of one kind of op, in order."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from tfopt.dialects import CLOSED_DIALECTS
from tfopt.dialects.saved_model import PREFIX
from tfopt.dialects.table import OpInfo, lookup
from tfopt.dialects.verifier import declared, traits
from tfopt.dialects.verifier.rules import Rules
from tfopt.ir import Attribute, Operation, Signature
from tfopt.ir.symbols import MODULE, SymbolTable, SymbolTables

SYMBOL_USERS = (
    *("func.call", "func.constant", "tf_device.cluster_func", "tf.Case", "tf.If", "tf.While"),
    *("tf.LegacyCall", "tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.TPUPartitionedCall"),
    *("tf.BatchFunction", "tf.XlaCallModule"),
)
_CONSTANTS = ("tf.Const", "arith.constant")
_RULE_MODULES = {
    "arith": "arith",
    "builtin": "builtin",
    "cf": "cf",
    "func": "func",
    "tensor": "builtin",
    "tf_device": "device",
    "tf_executor": "executor",
    "tf_saved_model": "saved_model",
}
"""Where a dialect's rules are. The row of a tf op names the module that has its rules: `Rules<arrays>`."""


def _rules_of(info: OpInfo | None) -> Rules:
    if info is None:
        return Rules()
    module = _RULE_MODULES.get(info.name.partition(".")[0])
    if "Rules" in info.traits:
        module = f"tf.{info.traits['Rules'][0]}"
    return import_module(f"{__package__}.{module}").RULES if module else Rules()


class Checks:
    def __init__(self, name: str) -> None:
        self._info = info = lookup(name)
        rules = _rules_of(info)
        self._on_signature = rules.on_signature.get(name)
        self._on_constants = rules.on_constants.get(name)
        self._on_entry = rules.on_entry.get(name)
        self._on_exit = rules.on_exit.get(name)
        self.on_symbols = rules.on_symbols.get(name)
        self.is_isolated = info is not None and "IsIsolatedFromAbove" in info.traits
        self._depends_on_place = info is not None and declared.depends_on_place(info)
        self.reads_constants = self._on_constants is not None
        self.has_own_checks = bool(
            self._depends_on_place or self._on_entry or self._on_exit or self.on_symbols
        )
        """Whether each op must be looked at, even if it has no regions and its signature is valid."""

    def on_entry(self, op: Operation, symbols: SymbolTables, is_signature_valid: bool) -> None:
        """What comes before the ops inside `op`."""
        if has_saved_model_attributes(op.signature):
            from tfopt.dialects.verifier.saved_model import check_op_attributes

            check_op_attributes(op, symbols)
        info = self._info
        if info is None:
            _check_unregistered(op)
            return
        declared.check_structure(op, info)
        if not is_signature_valid:
            declared.check_attributes(op, info)
            declared.check_types(op, info)
            traits.check_traits(op, info)
            if self._on_signature:
                self._on_signature(op)
        if op.regions:
            declared.check_regions(op, info)
        if self._on_constants:
            self._on_constants(op)
        if self._on_entry:
            self._on_entry(op, symbols)
        if not is_signature_valid and "InferTypeOpInterface" in info.traits:
            traits.check_inferred_types(op, info)

    def on_exit(self, op: Operation) -> None:
        """What comes after the ops inside `op`."""
        if op.regions and self._info is not None:
            declared.check_terminators(op, self._info)
        if self._on_exit:
            self._on_exit(op)


checks_for = cache(Checks)


def has_saved_model_attributes(signature: Signature) -> bool:
    return any(name.startswith(PREFIX) for name in signature.attributes)


def constant_operands(op: Operation) -> list[Attribute | None]:
    """For each operand, its value if a constant op defines it."""
    sources = [operand.op for operand in op.operands]
    return [each._attributes.get("value") if each and each.name in _CONSTANTS else None for each in sources]


def _check_unregistered(op: Operation) -> None:
    if op.dialect in CLOSED_DIALECTS:
        where = f"dialect ('{op.dialect}') that does not allow unknown operations"
        raise op.error(f"unregistered operation '{op.name}' found in {where}")


def symbol_users(module: Operation) -> list[Operation]:
    """The ops whose references to the module's symbols have to be checked."""
    users = module.walk(MODULE, *SYMBOL_USERS)[1:]
    if all(op.name != MODULE for op in users):
        return users
    return [op for op in users if op.name != MODULE and op.enclosing(MODULE) is module]


def check_symbols(table: SymbolTable, users: Iterable[Operation]) -> None:
    for op in table.module.body:
        name = op.string("sym_name")
        if name is not None and (first := table.lookup(name)) is not op:
            assert first is not None
            error = op.error(f"redefinition of symbol named '{name}'")
            raise error.note(first.where, "see existing symbol definition here")
    valid: set[Signature] = set()
    for op in users:
        if op.signature not in valid and (rule := checks_for(op.name).on_symbols):
            rule(op, table)
            valid.add(op.signature)
