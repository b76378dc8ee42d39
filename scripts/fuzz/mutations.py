"""Small random edits to text, to bytes and to protos."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

_TOKEN = re.compile(rb'"(?:[^"\\\n]|\\.)*"|[%@^!#]?[A-Za-z_][\w.]*|%\d+|\d+|\s+|.', re.DOTALL)
_TENSOR = re.compile(rb"tensor<((?:[\d?*]+x)*)([a-z]+\d+)>")
_ELEMENTS = [b"f16", b"bf16", b"f64", b"i1", b"i8", b"ui32", b"i64", b"complex<f32>", b"!tf_type.string"]
_ODD = [
    b"0",
    b"1",
    b"-1",
    b"?",
    b"*",
    b"4294967296",
    b"9" * 30,
    b"\xff",
    b"\0",
    b"{{",
    b"[[",
    b'""',
    b"\\",
    b"\r",
]


def _kind(token: bytes) -> bytes:
    return b"0" if token[:1].isdigit() else b"a" if token[:1].isalpha() else token[:1]


def mutate_text(random: Random, text: bytes, context: bytes = b"") -> bytes:
    """Most edits swap a token for one of its kind, here or in `context`, so that many get past the parser."""
    tokens = _TOKEN.findall(text) or [b""]
    for _ in range(random.choice([1, 1, 2, 4])):
        at, roll = random.randrange(len(tokens)), random.random()
        if roll < 0.6:
            at = random.choice(
                [n for n, each in enumerate(tokens) if len(each.strip()) > 1 or each.isdigit()] or [at]
            )
            alike = [
                each
                for each in (*tokens, *_TOKEN.findall(context), *_ODD)
                if _kind(each) == _kind(tokens[at])
            ]
            tokens[at] = random.choice(alike)
        elif roll < 0.75:
            tokens[at] = b""
        elif roll < 0.95:
            tokens.insert(at, random.choice([*_ODD, random.choice(tokens)]))
        else:
            del tokens[at + 1 :]
    return b"".join(tokens)


def mutate_number(random: Random, text: bytes) -> bytes:
    """Change one axis, size or count. The text still parses, so verifiers and kernels must cope."""
    numbers = list(re.finditer(rb"(?<=[\[ <])-?\d+(?=[\],> ])", text))
    if not numbers:
        return mutate_text(random, text)
    found, number = random.choice(numbers), random.choice([0, 1, 2, 3, 7, -1, -2, -9, 1 << 30, 1 << 62])
    return b"%b%d%b" % (text[: found.start()], number, text[found.end() :])


def mutate_type(random: Random, text: bytes) -> bytes:
    """Change one tensor type wherever it stands, so that each use still agrees with its definition."""
    types = sorted(set(_TENSOR.findall(text)))
    if not types:
        return mutate_number(random, text)
    shape, element = old = random.choice(types)
    sizes = shape.split(b"x")[:-1]
    match random.randrange(6):
        case 0:
            element = random.choice(_ELEMENTS)
        case 1:
            sizes = [b"*"]
        case 2:
            sizes = random.choice([sizes[1:], [b"1", *sizes]])
        case _ if sizes:
            sizes[random.randrange(len(sizes))] = random.choice([b"?", b"?", b"0", b"1", b"7"])
    return text.replace(b"tensor<%b%b>" % old, b"tensor<%b>" % b"x".join([*sizes, element]))


def mutate_bytes(random: Random, data: bytes) -> bytes:
    edited = bytearray(data)
    for _ in range(random.choice([1, 1, 3])):
        at = random.randrange(len(edited) + 1)
        removed, added = random.choice([(1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (len(edited), 0)])
        edited[at : at + removed] = random.choice(
            [random.randbytes(added), bytes([random.randrange(8)] * added)]
        )
    return bytes(edited)


def pick(random: Random, corpus: Sequence[bytes]) -> bytes:
    return mutate_text(random, random.choice(corpus))


_SPECIAL_OPS = (
    "Placeholder PlaceholderWithDefault Const Identity IdentityN NoOp Switch _SwitchN Merge Enter Exit "
    "NextIteration RefNextIteration LoopCond ControlTrigger VariableV2 VarHandleOp ReadVariableOp Assign "
    "If While Case PartitionedCall _Arg _Retval Split Unpack Custom"
)


def mutate_graph(random: Random, graph: Message) -> None:
    """Change a GraphDef so that it still parses: its nodes' ops, edges and attributes."""
    functions = graph.library.function
    bodies = [body for body in (graph.node, *(each.node_def for each in functions)) if body]
    for _ in range(random.randint(1, 3) if bodies else 0):
        body = random.choice(bodies)
        node, other = random.choice(body), random.choice(body)
        edge = random.choice(["{}", "{}:1", "{}:2", "^{}", "{}:output:0", "{}:output"]).format(other.name)
        match random.randrange(6):
            case 0:
                node.op = random.choice([*_SPECIAL_OPS.split(), *(each.signature.name for each in functions)])
            case 1:
                node.input.insert(random.randint(0, len(node.input)), edge)
            case 2 if node.input:
                node.input[random.randrange(len(node.input))] = edge
            case 3 if node.input:
                del node.input[random.randrange(len(node.input))]
            case 4 if node.attr:
                del node.attr[random.choice(sorted(node.attr))]
            case 5 if other.attr:
                key = random.choice(sorted(other.attr))
                node.attr[random.choice([key, *sorted(node.attr)])].CopyFrom(other.attr[key])


def mutate_message(random: Random, message: Message) -> None:
    """Change one field at any depth: clear it, or give it an odd value."""
    holder, field = random.choice(list(_fields(message)))
    value = getattr(holder, field.name)
    if random.random() < 0.3 or not isinstance(value, int | str | bytes):
        holder.ClearField(field.name)
    elif isinstance(value, int):
        with suppress(ValueError):
            setattr(holder, field.name, random.choice([0, 1, 2, 7, 9, 20, 21, 101, -1, -2, 1 << 30, 1 << 62]))
    elif isinstance(value, bytes):
        setattr(holder, field.name, mutate_bytes(random, value))
    else:
        setattr(holder, field.name, random.choice(["^x", "x:9", "x:-1", ":", "v", "\0", f"{value}:x"]))


def _fields(message: Message) -> Iterator[tuple[Message, FieldDescriptor]]:
    for field, value in message.ListFields():
        yield message, field
        if field.message_type and field.message_type.GetOptions().map_entry:
            items = [value[key] for key in sorted(value)]
        else:
            items = value if isinstance(value, Sequence) and field.message_type else [value]
        for item in items:
            if isinstance(item, Message):
                yield from _fields(item)
