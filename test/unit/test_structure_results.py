"""Seeded random programs compute the same before and after the structural passes and the arith rewrites."""

import random

import pytest

from tfopt.testing.results import assert_keeps_results

_ON_INTEGERS = ["addi", "subi"] * 2 + ["muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"]
_ON_FLOATS = ["addf", "subf", "mulf", "divf", "maximumf", "minimumf", "maxnumf", "minnumf"]
_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]


def scalar_program(seed, with_regions=True, size=24):
    """Arithmetic on a few values and telling constants, so that most rules find their patterns."""
    draw = random.Random(seed)
    values = {"i1": ["%p", "%true"], "i8": ["%x", "%y"], "i32": ["%n"], "f32": ["%f"]}
    lines = ["%true = arith.constant true"]

    def emit(type, text):
        lines.append(f"%v{len(lines)} = {text}")
        values[type].append(f"%v{len(lines) - 1}")
        return values[type][-1]

    def pick(type):
        numbers = {"i8": [0, 1, -1, 3, 127, -128], "i32": [0, 1, -1, 300], "f32": [0.0, -0.0, 1.0, 2.5]}
        if type in numbers and draw.random() < 0.35:
            name = emit(type, f"arith.constant {draw.choice(numbers[type])} : {type}")
            values[type].pop()
            return name
        return draw.choice(values[type][-3:])

    for _ in range(size):
        type = draw.choice(["i8", "i8", "i32", "i1"])
        a, b = pick(type), pick(type)
        match draw.randrange(12 if with_regions else 10):
            case 0:
                emit("i1", f"arith.cmpi {draw.choice(_PREDICATES)}, {a}, {b} : {type}")
            case 1:
                emit(type, f"arith.select {pick('i1')}, {a}, {b} : {type}")
            case 2:
                emit("i32", f"arith.{draw.choice(['extsi', 'extui'])} {pick('i8')} : i8 to i32")
            case 3:
                emit("i8", f"arith.trunci {pick('i32')} : i32 to i8")
            case 4:
                emit("f32", f"arith.{draw.choice(_ON_FLOATS)} {pick('f32')}, {pick('f32')} : f32")
            case 5:
                emit(
                    "f32",
                    draw.choice([f"arith.negf {pick('f32')} : f32", f"arith.sitofp {a} : {type} to f32"]),
                )
            case 10:
                then = f"%t = arith.xori {a}, {b} : {type}\nscf.yield {draw.choice([a, '%t'])} : {type}"
                emit(type, f"scf.if {pick('i1')} -> ({type}) {{ {then} }} else {{ scf.yield {b} : {type} }}")
            case 11:
                start, bound = pick("i8"), pick("i8")
                test = f"%go = arith.cmpi slt, %i, {bound} : i8\nscf.condition(%go) %i, %k : i8, {type}"
                step = "%one = arith.constant 1 : i8\n%next = arith.addi %j, %one : i8"
                carried = f"%next, {draw.choice(['%m', b])} : i8, {type}"
                body = f"^bb0(%j: i8, %m: {type}):\n{step}\nscf.yield {carried}"
                name, types = f"%w{len(lines)}", f"(i8, {type}) -> (i8, {type})"
                lines.append(
                    f"{name}:2 = scf.while (%i = {start}, %k = {a}) : {types} {{ {test} }} do {{ {body} }}"
                )
                values[type].append(f"{name}#1")
            case _:
                emit(type, f"arith.{draw.choice(_ON_INTEGERS)} {a}, {b} : {type}")
    results = [(name, type) for type, names in values.items() for name in names[-2:]]
    names, types = (", ".join(column) for column in zip(*results, strict=True))
    header = f"func.func @main(%p: i1, %x: i8, %y: i8, %n: i32, %f: f32) -> ({types})"
    return "\n".join([header + " {", *lines, f"return {names} : {types}", "}"])


@pytest.mark.parametrize("pipeline", ["canonicalize", "sccp", "tf-group-by-dialect"])
def test_scalar_programs_keep_their_results(pipeline):
    for seed in range(12):
        assert_keeps_results(scalar_program(seed), pipeline, seed=seed)


def control_flow_program(seed):
    """A loop with an idle variable, a conditional, and a call that ignores or forwards its arguments."""
    draw = random.Random(seed)
    data = f"tensor<{''.join(f'{draw.randint(1, 3)}x' for _ in range(draw.randrange(3)))}f32>"
    inner = draw.choice([data, "tensor<*xf32>"])
    index, flag = "tensor<i32>", "tensor<i1>"
    carried = f"{index}, {inner}, {inner}"
    return f"""
    func.func @main(%x: {data}, %p: {flag}) -> ({data}, {data}) {{
      %zero = "tf.Const"() {{value = dense<0> : {index}}} : () -> {index}
      %c = "tf.Const"() {{value = dense<{draw.randint(1, 4)}.0> : {data}}} : () -> {data}
      %r:3 = "tf.While"(%zero, %x, %c) {{cond = @cond, body = @body, is_stateless = true}}
          : ({index}, {data}, {data}) -> ({index}, {data}, {data})
      %s = "tf.If"(%p, %r#1) {{then_branch = @negate, else_branch = @keep, is_stateless = true}}
          : ({flag}, {data}) -> {data}
      %t:2 = func.call @scale(%s, %c, %x, %x) : ({data}, {data}, {data}, {data}) -> ({data}, {data})
      return %t#0, %t#1 : {data}, {data}
    }}
    func.func private @scale(%a: {data}, %k: {data}, %unused: {data}, %b: {data}) -> ({data}, {data}) {{
      %0 = "tf.AddV2"(%k, %k) : ({data}, {data}) -> {data}
      %1 = arith.negf %a : {data}
      %2 = "tf.Mul"(%a, %0) : ({data}, {data}) -> {data}
      %3 = arith.addf %1, %2 : {data}
      return %3, %b : {data}, {data}
    }}
    func.func private @cond(%i: {index}, %a: {inner}, %b: {inner}) -> {flag} {{
      %n = "tf.Const"() {{value = dense<{draw.randrange(4)}> : {index}}} : () -> {index}
      %0 = "tf.Less"(%i, %n) : ({index}, {index}) -> {flag}
      return %0 : {flag}
    }}
    func.func private @body(%i: {index}, %a: {inner}, %b: {inner}) -> ({carried}) {{
      %one = "tf.Const"() {{value = dense<1> : {index}}} : () -> {index}
      %0 = "tf.AddV2"(%i, %one) : ({index}, {index}) -> {index}
      %1 = "tf.AddV2"(%a, %a) : ({inner}, {inner}) -> {inner}
      %2 = "tf.Neg"(%b) : ({inner}) -> {inner}
      return %0, %1, %2 : {carried}
    }}
    func.func private @negate(%a: {inner}) -> {inner} {{
      %0 = "tf.Neg"(%a) : ({inner}) -> {inner}
      return %0 : {inner}
    }}
    func.func private @keep(%a: {inner}) -> {inner} {{
      return %a : {inner}
    }}"""


_AS_REGIONS = "tf-functional-control-flow-to-regions,"


@pytest.mark.parametrize(
    "pipeline",
    [
        "sccp,tf-remove-unused-arguments",
        "tf-functional-control-flow-to-cfg,inline,sccp,canonicalize",
        _AS_REGIONS + "convert-tf-control-flow-to-scf,sccp,canonicalize",
        _AS_REGIONS + "inline,tf-remove-unused-while-results,mhlo-sink-constants-to-control-flow",
        _AS_REGIONS + "inline,tf-order-by-dialect,tf-group-by-dialect",
        "tf-simple-device-assignment,constant-op-device-assignment",
    ],
)
def test_control_flow_keeps_its_results(pipeline):
    for seed in range(4):
        assert_keeps_results(control_flow_program(seed), pipeline, seed=seed)
