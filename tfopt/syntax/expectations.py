"""Say in words why the text does not fit the grammar."""

from typing import TYPE_CHECKING

from tfopt.errors import suggestion
from tfopt.ir.diagnostic import Diagnostic
from tfopt.ir.term import from_bytes
from tfopt.opdefs.dialect import all_dialects
from tfopt.syntax.grammars import LalrState, entry_for, grammar_of
from tfopt.syntax.tables import END

if TYPE_CHECKING:
    from tfopt.syntax.driver import Driver

_RULES = {
    "operation": "an operation",
    "_custom_op": "an operation name",
    "attribute": "attribute value",
    "typed_attribute": "a constant",
    "type": "a type",
    "non_function_type": "a type",
    "spelled_location": "a location",
    "elements": "an element literal",
    "affine_operand": "an affine expression",
    "name": "a name",
    "number": "a number",
}
_OPENERS = {">": "<", ")": "(", "]": "[", "}": "{"}
_TERMINALS = {
    "<BANG_ID>": "a type alias",
    "<BARE_ID>": "a name",
    "<BLOCK_ID>": "a block name",
    "<DIMENSIONS>": "dimensions",
    "<FLOAT>": "a float",
    "<HASH_ID>": "an attribute alias",
    "<HEX_STRING>": "a string",
    "<INTEGER>": "an integer",
    "<OPAQUE_TEXT>": "more text",
    "<SCALAR_TYPE>": "a type",
    "<SHAPE>": "a shape",
    "<STRING>": "a string",
    "<SYMBOL_ID>": "a symbol name",
    "<VALUE_ID>": "an SSA value",
}


def explain(
    driver: "Driver", states: list[LalrState], word: str, start: int, previous_end: int
) -> Diagnostic:
    """The error for finding `word` at `start`, with these states on the parser's stack."""
    state = _finish_optional_parts(states)
    if word == '"':
        return driver.error("expected '\"' to close this string before the end of the line", start)
    if word and not " " < word[0] <= "~":
        return driver.error(_odd_character(driver.text[start : start + 4]), start)
    is_name = state.grammar.matcher("<BARE_ID>")(word, 0, len(word))
    if is_name and "_custom_op" in state.gotos and not entry_for(word):
        return driver.error(unknown_custom_op(word) + suggestion(word, _custom_op_names()), start)
    found = f"'{_shorten(word)}'" if word else "the end of the input"
    message = f"expected {_alternatives(state)}, but found {found}"
    if "<OPAQUE_TEXT>" in state.actions and (closers := [each for each in ">)]}" if each in state.actions]):
        message = f"unbalanced '{_OPENERS[closers[0]]}' character in pretty dialect name: found {found}"
    is_on_later_line = previous_end > 0 and "\n" in driver.text[previous_end:start]
    was_cut_short = not word or (is_on_later_line and "operation" not in state.gotos)
    return driver.error(message, previous_end if was_cut_short else start)


def unknown_custom_op(name: str) -> str:
    advice = "print the file with -mlir-print-op-generic, so that the op is in generic form"
    return f"custom op '{_shorten(name)}' is unknown: {advice}"


def _custom_op_names() -> list[str]:
    grammars = filter(None, (grammar_of(dialect.name) for dialect in all_dialects()))
    return [name for grammar in grammars for name in grammar.entry.actions if name[0].isalpha()]


def _finish_optional_parts(stack: list[LalrState]) -> LalrState:
    """Reduce while that is possible, and return the first state in which something more must come."""
    states = list(stack)
    while (move := min([states[-1].default, *states[-1].actions.values()])) < 0:
        production = states[-1].grammar.moves[move]
        if production.symbol == "file":
            break
        del states[len(states) - production.length :]
        states.append(states[-1].grammar.moves[states[-1].gotos[production.symbol]])
    return states[-1]


def _alternatives(state: LalrState) -> str:
    remaining = set(state.actions) - {END}
    phrases = []
    for rule, phrase in _RULES.items():
        if rule in state.gotos:
            first = {*state.grammar.first["operation" if rule == "_custom_op" else rule]}
            if first & remaining:
                phrases.append(phrase)
                remaining -= first
    phrases += sorted({_TERMINALS.get(terminal, f"'{terminal}'") for terminal in remaining})
    if len(phrases) < 2:
        return phrases[0] if phrases else "the end of the input"
    return f"{', '.join(phrases[:-1])} or {phrases[-1]}"


def _odd_character(text: str) -> str:
    import unicodedata

    character = from_bytes(text.encode("latin-1"))[0]
    if name := unicodedata.name(character, ""):
        return f"unexpected character U+{ord(character):04X} ({name}) outside a string or comment"
    return f"unexpected byte 0x{ord(text[0]):02X}: this is not MLIR text"


def _shorten(word: str) -> str:
    return from_bytes((word if len(word) <= 60 else f"{word[:57]}...").encode("latin-1"))
