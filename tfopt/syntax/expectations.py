"""Say in words why the text does not fit the grammar."""

from tfopt.errors import suggestion
from tfopt.ir.diagnostic import Diagnostic
from tfopt.ir.term import from_bytes
from tfopt.syntax.driver import Driver, terminal_matcher
from tfopt.syntax.tables import END, load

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


def explain(driver: Driver, states: list[int], word: str, start: int, previous_end: int) -> Diagnostic:
    """The error for finding `word` at `start`, with these states on the parser's stack."""
    tables = load()
    state = _finish_optional_parts(states)
    if word == '"':
        return driver.error("expected '\"' to close this string before the end of the line", start)
    if word and not " " < word[0] <= "~":
        return driver.error(_odd_character(driver.text[start : start + 4]), start)
    if "generic_op" in tables.gotos[state] and terminal_matcher("<BARE_ID>")(word, 0, len(word)):
        known = [name for name in tables.first["operation"] if name[0].isalpha()]
        if "_custom_op" in tables.gotos[state] and word not in known:
            return driver.error(unknown_custom_op(word) + suggestion(word, known), start)
    found = f"'{_shorten(word)}'" if word else "the end of the input"
    message = f"expected {_alternatives(state)}, but found {found}"
    is_on_later_line = previous_end > 0 and "\n" in driver.text[previous_end:start]
    was_cut_short = not word or (is_on_later_line and "operation" not in tables.gotos[state])
    return driver.error(message, previous_end if was_cut_short else start)


def unknown_custom_op(name: str) -> str:
    advice = "print the file with -mlir-print-op-generic, so that the op is in generic form"
    return f"custom op '{_shorten(name)}' is unknown: {advice}"


def _finish_optional_parts(stack: list[int]) -> int:
    """Reduce while that is possible, and return the first state in which something more must come."""
    tables = load()
    states = list(stack)
    while moves := [move for move in tables.actions[states[-1]].values() if move < 0]:
        production = tables.productions[~min(moves)]
        if production.symbol == "file":
            break
        del states[len(states) - production.length :]
        states.append(tables.gotos[states[-1]][production.symbol])
    return states[-1]


def _alternatives(state: int) -> str:
    tables = load()
    remaining = set(tables.actions[state]) - {END}
    phrases = []
    for rule, phrase in _RULES.items():
        if rule in tables.gotos[state]:
            first = {*tables.first["operation"]} if rule == "_custom_op" else {*tables.first[rule]}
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
