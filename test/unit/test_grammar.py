"""The grammar is the definition, so the fast path must agree with it; and both keep to the limits."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tfopt
from tfopt.ir.locations import Source
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import to_pieces
from tfopt.syntax.scopes import Scopes
from tfopt.syntax.style import Style

TYPES = ["tensor<f32>", "tensor<2x?xi32>", "i1", "tuple<i1, i1>", "(i1) -> (i1, i1)", "!tf_executor.control"]
ATTRIBUTES = [
    *(
        "",
        "",
        " {a = 1}",
        ' {s = " : (x) -> y loc(z)"}',
        " <{transpose_a = true}>",
        " <{p}> {q = (i1) -> i1}",
    ),
    *(' {v = dense<"0x0102"> : tensor<2xi8>}', ' {u = "http://x"}', " {d = distinct[0]<1>}", " ({})"),
]
ENDINGS = ["", "", "", " ", "\r", ' loc("n")', " loc(#later)", "\n loc(unknown)", " // : () -> i1", " {w}"]
NOISE = ["", " ", "\n", "%", "#0", "#1", ":2", ",", "(", ")", '"', "//", "{", "}", "->", "%v0", ":", "\\"]


@st.composite
def programs(draw):
    """A run of mostly valid one-line ops, with up to two characters' worth of damage."""
    values, lines = [], []
    for number in range(draw(st.integers(1, 6))):
        operands = draw(st.lists(st.sampled_from(values), max_size=3)) if values else []
        results = draw(st.lists(st.sampled_from(TYPES), max_size=2))
        inputs = ", ".join(type for _, type in operands)
        outputs = results[0] if len(results) == 1 and "->" not in results[0] else f"({', '.join(results)})"
        name = draw(st.sampled_from(["tf.A", "tf.MatMul", "other.op"]))
        line = f'"{name}"({", ".join(use for use, _ in operands)}){draw(st.sampled_from(ATTRIBUTES))}'
        line += f" : ({inputs}) -> {outputs}{draw(st.sampled_from(ENDINGS))}"
        if draw(st.booleans()):
            controls = [use for use, type in values if type == TYPES[-1]][: draw(st.integers(0, 2))]
            line = f"tf_executor.island{'(' + ', '.join(controls) + ')' if controls else ''} wraps {line}"
            results.append(TYPES[-1])
        if results and draw(st.booleans()):
            line = f"%v{number}:{len(results)} = {line}"
            values += [(f"%v{number}#{index}", type) for index, type in enumerate(results)]
        elif results:
            names = [f"%v{number}_{index}" for index in range(len(results))]
            line = f"{', '.join(names)} = {line}"
            values += zip(names, results, strict=True)
        lines.append(line)
    if values and draw(st.booleans()):
        uses, types = zip(*draw(st.lists(st.sampled_from(values), min_size=1, max_size=3)), strict=True)
        name = draw(st.sampled_from(["return", "tf_executor.fetch", "tf_device.return"]))
        lines.append(f"{name} {', '.join(uses)} : {', '.join(types)}{draw(st.sampled_from(ENDINGS))}")
    text = "\n  ".join(["module {", *lines]) + '\n}\n#later = loc("later")'
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(NOISE)) + text[at + draw(st.integers(0, 1)) :]
    return text


def outcome(text, fast, allow):
    try:
        module = Parser(Source("test", text.encode()), allow, fast).parse()
    except tfopt.Diagnostic as error:
        return str(error)
    order = {op: number for number, op in enumerate(module.walk())}
    uses = [[(order[user], at) for user, at in result.uses()] for op in order for result in op.results]
    return "".join(to_pieces(module, Style(generic=True, debug_info=True))), uses


@settings(max_examples=400, derandomize=True, deadline=None)
@given(programs(), st.sampled_from([True, True, False]))
def test_fast_path_gives_what_the_grammar_gives(text, allow):
    assert outcome(text, True, allow) == outcome(text, False, allow)


FUNCTION = """func.func private @NAME(%a: i1 {tf.b}, %b: i1, %c: i1) -> i1 attributes {d} {
  %0 = "tf.A"(%b) : (i1) -> i1
  return %0 : i1
}
"""


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.integers(0, 3 * len(FUNCTION)), st.sampled_from([*NOISE, ' loc("x")', "%a"]), st.integers(0, 2))
def test_repeated_functions_are_read_as_the_grammar_reads_them(at, noise, cut):
    text = "".join(FUNCTION.replace("NAME", name) for name in ("f", "long_name", "g"))
    text = text[:at] + noise + text[at + cut :]
    assert outcome(text, True, True) == outcome(text, False, True)


def test_fast_path_takes_a_function_whose_header_it_has_seen():
    text = FUNCTION.replace("NAME", "f")
    parser = Parser(Source("test", text.encode()), fast=True)
    parser.parse()
    parser.scopes = Scopes(parser.source)
    assert parser.fast_path.read(0) == len(text.rstrip())


def test_fast_path_takes_the_usual_lines():
    lines = '\n%0 = "tf.A"() {a} : () -> i1\n%1:2 = tf_executor.island wraps "tf.B"(%0) : (i1) -> i1 loc("b")'
    lines += "\nreturn %0, %1#1 : i1, !tf_executor.control"
    parser = Parser(Source("test", f"{lines}\n}}".encode()), fast=True)
    assert parser.fast_path.read(0) == len(lines)


def test_only_a_longer_text_loads_the_fast_path():
    assert not Parser(Source("test", FUNCTION.encode())).fast_path
    assert Parser(Source("test", FUNCTION.encode() * 10)).fast_path


def test_each_use_of_a_large_alias_counts_towards_the_limit():
    aliases = ["#a0 = [1, 1]", *(f"#a{n + 1} = [#a{n}, #a{n}]" for n in range(18))]
    ops = ['"tf.A"() {a = #a18} : () -> ()'] * 50
    with pytest.raises(tfopt.Diagnostic, match="aliases expand past the limit"):
        tfopt.parse("\n".join([*aliases, "module {", *ops, "}"]))


def nested(opening, closing, depth, core=""):
    return opening * depth + core + closing * depth


@pytest.mark.parametrize(
    "text",
    [
        nested('"tf.A"() ({\n', "}) : () -> ()\n", 450),
        '"tf.A"() {a = ' + nested("[", "]", 900) + "} : () -> ()",
        '"tf.A"() : () -> ' + nested("tensor<!tf_type.variant<", ">>", 450, "tensor<f32>"),
    ],
    ids=["regions", "attributes", "types"],
)
def test_deep_nesting_round_trips(text):
    printed = tfopt.to_text(tfopt.parse(text))
    assert re.sub(r"\s", "", text) in re.sub(r"\s", "", printed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#a = " + "[" * 100_000, "brackets nest deeper than the limit"),
        ("#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(2000)), "brackets nest deeper"),
        ("#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(60)), "expand past the limit"),
        (
            '#a0 = loc("x")\n' + "".join(f"#a{i + 1} = loc(callsite(#a{i} at #a{i}))\n" for i in range(60)),
            "expands past the limit",
        ),
        ("#a = " + "9" * 1_000_000, "number is longer than the limit"),
        ("#a = affine_map<(i, j) -> (" + "i + j + " * 2000 + "i)>", "affine expression nests deeper"),
    ],
    ids=["brackets", "alias chain", "doubling aliases", "doubling locations", "number", "affine"],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(tfopt.Diagnostic, match=message):
        tfopt.parse(text)


def test_a_run_of_like_parameters_reads_as_the_grammar_reads_it():
    spelled = ["tensor<f32> {tf.a}"] * 4 + ["tensor<f32> {tf.a} loc(unknown)", "i1", "i1", "i16", "i1", "i1"]
    parameters = ", ".join(f"%p{index}: {each}" for index, each in enumerate(spelled))
    source = Source("run", f"func.func @f({parameters}) {{\n  return\n}}".encode())
    fast, slow = (tfopt.to_text(Parser(source, fast=fast).parse(), debug_info=True) for fast in (True, False))
    assert fast == slow


def test_hex_constants_print_in_upper_case_however_they_were_written():
    digits = bytes(range(101, 202)).hex()
    for written in (digits, digits.upper()):
        text = f'"tf.Const"() {{value = dense<"0x{written}"> : tensor<101xi8>}} : () -> tensor<101xi8>'
        assert digits.upper() in tfopt.to_text(tfopt.parse(text))
