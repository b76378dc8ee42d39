"""Draw the IR for Graphviz: a node an op, an edge a use, a box around each region.

    tfopt in.mlir -view-op-graph=output=in.dot -o /dev/null && dot -Tsvg in.dot > in.svg

An island that wraps one op is drawn as that op, and control edges are dashed.
"""

import sys
from collections.abc import Iterator

from tfopt import files
from tfopt.dialects.tf_executor import ISLAND, wrapped_op
from tfopt.errors import printable
from tfopt.ir import CONTROL, Attribute, DenseAttr, Operation, Value, functions
from tfopt.ir.term import to_bytes


def run(
    root: Operation, *, max_label_len: int, print_attrs: bool, print_result_types: bool, output: str
) -> bool:
    drawing = _Drawing(max(max_label_len, 1), print_attrs, print_result_types)
    lines = [
        "digraph G {",
        "  compound = true;",
        "  node [shape = box];",
        *drawing.op(root, "  "),
        *drawing.edges(),
    ]
    text = "\n".join([*lines, "}\n"])
    if output:
        files.write_bytes(output, [to_bytes(text)], is_side_output=True)
    else:
        sys.stderr.write(text)
    return False


class _Drawing:
    def __init__(self, longest: int, with_attributes: bool, with_types: bool) -> None:
        self._longest = longest
        self._with_attributes = with_attributes
        self._with_types = with_types
        self._count = 0
        self._producers: dict[Value, str] = {}
        self._uses: list[tuple[Value, str]] = []

    def op(self, op: Operation, indent: str) -> Iterator[str]:
        shown = (op.name == ISLAND and wrapped_op(op)) or op
        node = self._new_node()
        self._producers |= dict.fromkeys(op.results, node)
        self._uses += [(operand, node) for each in dict.fromkeys([op, shown]) for operand in each.operands]
        if not shown.regions:
            yield f"{indent}{node} [label = {self._label(shown)}];"
            return
        yield f"{indent}subgraph cluster_{node} {{"
        yield f"{indent}  {node} [label = {self._label(shown)}, shape = plain];"
        for block in (block for region in shown.regions for block in region.blocks):
            for argument in block.arguments:
                self._producers[argument] = name = self._new_node()
                label = _quote([f"arg{argument.index}", *self._types([argument])])
                yield f"{indent}  {name} [label = {label}, shape = ellipse];"
            for inner in block:
                yield from self.op(inner, f"{indent}  ")
        yield f"{indent}}}"

    def edges(self) -> Iterator[str]:
        for value, user in self._uses:
            if value in self._producers:
                yield f"  {self._producers[value]} -> {user}{' [style = dashed]' * (value.type is CONTROL)};"

    def _new_node(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def _label(self, op: Operation) -> str:
        symbol = functions.name_of(op)
        lines = [f"{op.name} @{symbol}" if symbol else op.name, *self._types(list(op.results))]
        if self._with_attributes:
            lines += [f"{name}: {self._shorten(value)}" for name, value in op.attributes.items()]
        return _quote(lines)

    def _types(self, values: list[Value]) -> list[str]:
        return [str(value.type) for value in values if self._with_types and value.type is not CONTROL]

    def _shorten(self, value: Attribute) -> str:
        is_large = isinstance(value, DenseAttr) and not value.is_splat and value.size > self._longest
        text = "dense<...>" if is_large else str(value)
        return text if len(text) <= self._longest else f"{text[: self._longest]}..."


def _quote(lines: list[str]) -> str:
    """A label in which nothing that the IR holds means anything to Graphviz."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": " "})
    return '"' + "\\n".join(printable(line).translate(escapes) for line in lines) + '"'
