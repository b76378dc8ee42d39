"""Pieces of IR text that the cases share."""

from collections.abc import Iterable, Sequence

DATA = "tensor<f32>"
HANDLE = f"tensor<!tf_type.resource<{DATA}>>"
INDEX = "tensor<i32>"


def main(lines: Iterable[str], arguments: str = "", rest: str = "") -> str:
    """A function of a float `%x`, a condition `%p`, an index `%i` and more `arguments`."""
    body = "\n".join(lines)
    return (
        f"func.func @main(%x: {DATA}, %p: tensor<i1>, %i: {INDEX}{arguments}) {{\n{body}\nreturn\n}}\n{rest}"
    )


def cluster(lines: Iterable[str]) -> list[str]:
    return ['"tf_device.cluster"() ({', *lines, "tf_device.return", "}) : () -> ()"]


def op(name: str, operands: Sequence[str], takes: str = DATA, gives: str = DATA, attributes: str = "") -> str:
    """An op whose operands all have one type."""
    types = ", ".join([takes] * len(operands))
    return f'"{name}"({", ".join(operands)}) {{{attributes}}} : ({types}) -> ({gives})'


def chain(name: str, size: int, attributes: str = "", first: str = "%x", type: str = DATA) -> list[str]:
    """Ops `%0`, `%1` and so on, of which each takes the one before."""
    operands = [first, *(f"%{step}" for step in range(size - 1))]
    return [f"%{step} = {op(name, [each], type, type, attributes)}" for step, each in enumerate(operands)]


def keep(steps: Iterable[int], type: str = DATA) -> str:
    """An op with unknown effects that uses these numbered values."""
    return op("tf.Keep", [f"%{step}" for step in steps], type, "")


def versioned(text: str) -> str:
    """Shape inference skips a module that does not name its GraphDef version."""
    return f"module attributes {{tf.versions = {{producer = 1000 : i32}}}} {{\n{text}\n}}"


def constant(name: str, value: float | Sequence[int], type: str) -> str:
    return f"{name} = {op('tf.Const', [], gives=type, attributes=f'value = dense<{value}> : {type}')}"
