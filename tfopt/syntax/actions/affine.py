"""Affine maps and integer sets. No pass looks inside them, so they become their normalised text."""

from tfopt.ir import Attribute, OpaqueAttr
from tfopt.ir.nesting import MAX_DEPTH
from tfopt.syntax import affine
from tfopt.syntax.actions.words import to_count
from tfopt.syntax.affine import Binary, Expression
from tfopt.syntax.parser import Parser


def affine_variables(parser: Parser, dimensions: list[str] | None, symbols: list[str] | None = None) -> str:
    parser.affine_variables = {}
    spelled = []
    for letter, names in (("d", dimensions or []), ("s", symbols or [])):
        for position, name in enumerate(names):
            if name in parser.affine_variables:
                raise parser.error(f"redefinition of identifier '{name}'")
            parser.affine_variables[name] = f"{letter}{position}"
        spelled.append(", ".join(parser.affine_variables[name] for name in names))
    return f"({spelled[0]})[{spelled[1]}]" if symbols else f"({spelled[0]})"


def affine_variable(parser: Parser, name: str) -> Expression:
    if name not in parser.affine_variables:
        raise parser.error(f"use of undeclared identifier '{name}'")
    return parser.affine_variables[name]


def affine_constant(parser: Parser, digits: str) -> Expression:
    return to_count(parser, digits, "affine constant")


def affine_negation(parser: Parser, operand: Expression) -> Expression:
    return affine_binary(parser, operand, "*", -1)


def affine_binary(parser: Parser, left: Expression, operator: str, right: Expression) -> Expression:
    if operator == "*" and not (affine.is_symbolic(left) or affine.is_symbolic(right)):
        raise parser.error("non-affine expression: one of the multiply operands must be constant or symbolic")
    if operator not in "+-*" and not affine.is_symbolic(right):
        raise parser.error(f"non-affine expression: right operand of {operator} must be constant or symbolic")
    result = affine.BUILDERS[operator](left, right)
    if isinstance(result, Binary) and result.depth > MAX_DEPTH:
        raise parser.error(f"affine expression nests deeper than the limit of {MAX_DEPTH}")
    return result


def affine_constraint(parser: Parser, left: Expression, relation: str, _: str, right: Expression) -> str:
    difference = affine.subtract(right, left) if relation == "<" else affine.subtract(left, right)
    return f"{affine.spell(difference)} {'==' if relation == '=' else '>='} 0"


def affine_map(parser: Parser, variables: str, results: list[Expression]) -> Attribute:
    return OpaqueAttr(f"affine_map<{variables} -> ({', '.join(map(affine.spell, results))})>")


def affine_set(parser: Parser, variables: str, constraints: list[str]) -> Attribute:
    return OpaqueAttr(f"affine_set<{variables} : ({', '.join(constraints) or '0 == 0'})>")
