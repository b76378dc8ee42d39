"""Write docs/plugin-api.md from the signatures and docstrings of the public names."""

import ast
import inspect
import re
import textwrap
from pathlib import Path

import tfopt
from tfopt.opdefs import traits
from tfopt.opdefs.verifier.attribute_kinds import kind_names
from tfopt.opdefs.verifier.type_constraints import constraint_names

PAGE = Path(__file__).parents[2] / "docs/plugin-api.md"

INTRODUCTION = """# Plugin API

These names are imported from `tfopt`, as is `EDITED`. [Plugins](plugins.md) shows them at work, and
[Library](library.md) has the IR, `Pass` and `Option`. A member that is not listed is internal.
`scripts/generate/plugin_api_docs.py` writes this page.
"""

CONSTRAINTS = """Any Bool Integer IntLike FloatLike Function any dtype number float int sint index complex
    bool string resource variant bf16 f16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 c64 c128"""
KINDS = """array bool dict elements flat_symbol float floats int int32 ints shape shapes string strings symbol
    symbols type types unit"""
TRAITS = """AllTypesMatch AttrSizedOperandSegments AttrSizedResultSegments ConstantLike EndsWith HasParent
    IsCommutative IsInlinable IsIsolatedFromAbove IsTerminator NoConstantFold NoRegionArguments NoTerminator
    Pure ResultsBroadcastableShape SameOperandsAndResultElementType SameOperandsAndResultShape
    SameOperandsAndResultType SameTypeOperands SingleBlock TakesRefinedOperands"""

SECTIONS = {
    "Dialects": {
        "Dialect": "__init__ verifier shape fold kernel rewrite action printer",
        "find_dialect": "",
    },
    "Verifiers, shape rules and kernels": {
        "OpView": "__getitem__ group result operand_types result_types element constant numbers number has"
        " find flag integer integers real string dtype shape shapes",
        "ShapeView": "as_shape",
        "Refusal": "",
        "require": "",
        "allowed_shape": "",
        "require_supported": "",
        "shapes": "same_size add subtract multiply divide axis_in unknown rank_of is_static with_rank"
        " at_least at_most length size_at count same_shape either_shape broadcast part join replace insert",
    },
    "Syntax": {
        "Parser": "resolve resolve_typed create terminate custom_error",
        "to_integer": "",
        "Printer": "write values types typed_values function_type attributes region",
    },
    "Rewriting": {
        "RuleSet": "__init__ on",
        "apply_greedily": "",
        "Rewriter": "create op const before after matched modified replace_uses replace erase",
        "Constant": "",
        "Splat": "",
        "constant_of": "",
    },
    "Converting and lowering": {
        "convert": "",
        "ConversionTarget": "",
        "lowers_to_hlo": "",
        "TargetBuilder": "like compare convert broadcasting reshape broadcast_in_dim reduce dot_general"
        " extents reshaped expanded permuted joined sliced padded",
    },
    "Symbols": {
        "SymbolTable": "__init__ lookup function insert erase",
        "SymbolTables": "lookup function",
        "symbol_uses": "",
    },
}
"""The public names by heading, each with its public members."""


def stub(function):
    """The signature as the source has it, with the first paragraph of the docstring."""
    is_property = isinstance(function, property)
    function = inspect.unwrap(function.fget if is_property else function)
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    parameters = re.sub(r"(?<=[\w\]'])=", " = ", ast.unparse(node.args)).replace("'", '"')
    result = ast.unparse(node.returns).replace("'", "")
    text = f"def {node.name}({parameters}) -> {result}:"
    if len(text) > 106:
        lines = re.sub(r", (?=\*|\w+:)", ",\n    ", parameters)
        text = f"def {node.name}(\n    {lines},\n) -> {result}:"
    body = f"\n{summary(function)}" if function.__doc__ else " ..."
    return ("@property\n" if is_property else "") + text + body


def summary(thing):
    paragraph = " ".join(inspect.cleandoc(thing.__doc__).split("\n\n")[0].split())
    return textwrap.fill(f'"""{paragraph}"""', 106, initial_indent="    ", subsequent_indent="    ")


def describe(name, members):
    thing = getattr(tfopt, name)
    if inspect.isfunction(inspect.unwrap(thing)):
        return stub(thing)
    stubs = [stub(inspect.getattr_static(thing, member)) for member in members.split()]
    if inspect.ismodule(thing):
        return "\n".join(each.replace("def ", f"def {name}.", 1) for each in stubs)
    public_bases = [base.__name__ for base in thing.__bases__ if base.__name__ in tfopt.__all__]
    heading = f"class {name}({public_bases[0]}):" if public_bases else f"class {name}:"
    about = [summary(thing)] if thing.__doc__ else []
    return "\n".join([heading, *about, *(textwrap.indent(each, "    ") for each in stubs)])


def words(title, public, known):
    """The words that are public, which must all be known."""
    names = public.split()
    assert set(names) <= set(known), set(names) - set(known)
    return textwrap.fill(f"**{title}:** {', '.join(f'`{name}`' for name in names)}.", 116) + "\n"


def render():
    parts = [INTRODUCTION]
    for title, names in SECTIONS.items():
        code = "\n\n".join(describe(name, members) for name, members in names.items())
        parts.append(f"## {title}\n\n```text\n{code}\n```\n")
    parts += [
        "## Words of a row\n",
        "A constraint with a capital is on the whole type. The others are on a tensor's elements, and `|`\n"
        "joins them. An attribute's kind may have a least value or length, as in `int>=1`, or be\n"
        "`one_of(A|B)`.\n",
        words("Type constraints", CONSTRAINTS, constraint_names()),
        words("Attribute kinds", KINDS, kind_names()),
        words("Traits", TRAITS, traits.TRAITS),
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
