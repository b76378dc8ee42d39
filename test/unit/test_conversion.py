"""The conversion driver, on a made-up dialect, and lowerings from plugins."""

import subprocess
import sys

import tfopt
from tfopt import ConversionTarget, RuleSet, convert, require
from tfopt.ir import F64, Region, TensorType

ONLY_GOOD = ConversionTarget(lambda op: op.dialect in ("func", "good"))


def module_of(*lines):
    body = "\n".join(lines)
    text = f"func.func @f(%x: tensor<f32>) -> tensor<f32> {{\n{body}\nreturn %0 : tensor<f32>\n}}"
    return tfopt.parse(text, allow_unregistered_dialects=True)


def one_op(name):
    return module_of(f'%0 = "{name}"(%x) : (tensor<f32>) -> tensor<f32>')


def names_in(module):
    return [op.name for op in module.walk() if op.dialect not in ("builtin", "func")]


def chains(*pairs):
    """For each pair, a rule that replaces the first op by a chain of the others."""
    rules = RuleSet()
    for old, *new in map(str.split, pairs):

        @rules.on(old)
        def rule(op, rewriter, new=new):
            value = op.operands[0]
            for name in new:
                value = rewriter.create(name, value)
            return value

    return rules


def test_new_ops_are_converted_in_turn():
    module = one_op("bad.a")
    assert convert(module, ONLY_GOOD, chains("bad.a good.first bad.b", "bad.b good.second good.third")) == {}
    assert names_in(module) == ["good.first", "good.second", "good.third"]
    tfopt.verify(module)


def test_a_failed_attempt_is_undone_before_the_next():
    module = one_op("bad.a")
    convert(module, ONLY_GOOD, chains("bad.a bad.b bad.c", "bad.a good.other", "bad.b good.lost"))
    assert names_in(module) == ["good.other"]
    assert module.walk("good.other")[0].operands[0].has_one_use()


def test_an_op_that_stays_comes_with_the_reason():
    module = one_op("bad.a")
    before = tfopt.to_text(module)
    left = convert(module, ONLY_GOOD, chains("bad.a good.lost bad.b"))
    assert list(left.values()) == ["needs 'bad.b', which has no lowering"]
    assert tfopt.to_text(module) == before


def test_rules_that_lead_back_to_themselves_end():
    module = one_op("bad.a")
    assert convert(module, ONLY_GOOD, chains("bad.a bad.b", "bad.b bad.a"))
    assert names_in(module) == ["bad.a"]


def test_moved_regions_are_given_back():
    inner = '"bad.inner"(%x) : (tensor<f32>) -> ()'
    module = module_of(f'%0 = "bad.a"() ({{ {inner} }}) : () -> tensor<f32>')
    before, rules = tfopt.to_text(module), RuleSet()

    @rules.on("bad.a")
    def take_and_refuse(op, rewriter):
        rewriter.before(op).op("good.a", (), op.result_types, regions=[Region(op.regions[0].take_blocks())])
        require(False, "thinks again")

    assert list(convert(module, ONLY_GOOD, rules).values()) == ["thinks again", "has no lowering"]
    assert tfopt.to_text(module) == before


def test_a_replacement_of_another_type_needs_a_cast():
    rules = RuleSet()
    rules.on("bad.a")(
        lambda op, rewriter: rewriter.create("good.wide", *op.operands, type=TensorType((), F64))
    )
    module = one_op("bad.a")
    assert "'tensor<f64>' where 'tensor<f32>' is declared" in str(*convert(module, ONLY_GOOD, rules).values())
    target = ONLY_GOOD._replace(cast=lambda builder, value, type: builder.value("good.cast", [value], type))
    assert convert(module, target, rules) == {}
    assert names_in(module) == ["good.wide", "good.cast"]


PLUGIN = """
import sys, tfopt

@tfopt.lowers_to_hlo("tf.Swish", "tf.Relu")
def swish(op, hlo):
    return hlo.multiply(op.operands[0], hlo.tf.Sigmoid(op.operands[0]))

module = tfopt.parse(sys.stdin.read())
tfopt.run_pipeline(module, "xla-legalize-tf")
print(*[op.name for op in module.walk() if op.dialect in ("tf", "mhlo")])
"""


def test_the_lowerings_of_a_plugin_come_first():
    signature = ": (tensor<f32>) -> tensor<f32>"
    text = tfopt.to_text(module_of(f'%1 = "tf.Swish"(%x) {signature}', f'%0 = "tf.Relu"(%1) {signature}'))
    done = subprocess.run(
        [sys.executable, "-c", PLUGIN], input=text, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["mhlo.logistic", "mhlo.multiply"] * 2
