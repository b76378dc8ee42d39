"""Targets for GraphDefs, `.meta` files and checkpoints."""

import struct
from pathlib import Path
from random import Random

from corpus import lit_files
from mutations import mutate_bytes, mutate_graph, mutate_message, mutate_text
from trials import SMALL_RUN, run_each

from tfopt.cli import opt, run, translate
from tfopt.models.saved_model.checkpoint import Checkpoint
from tfopt.models.saved_model.table import masked_crc
from tfopt.protos.schema import Message, new
from tfopt.protos.text import parse_text, to_text
from tfopt.protos.wire import varint

_NUMBERS = struct.pack("<6f", *range(6))
_TRAINED = Path(__file__).with_name("trained.meta.txt")
_SERVING = ["-tf-output-arrays=y", "-tf-optimize-for-inference", *SMALL_RUN]


def _block(entries: dict[bytes, bytes]) -> bytes:
    rows = (b"\0" + varint(len(key)) + varint(len(value)) + key + value for key, value in entries.items())
    return b"".join(rows) + struct.pack("<II", 0, 1)


def _entries() -> dict[bytes, Message]:
    entry = {
        "dtype": 1,
        "size": len(_NUMBERS),
        "shape": {"dim": [{"size": 6}]},
        "crc32c": masked_crc(_NUMBERS),
    }
    header = new("BundleHeaderProto", "saved_model", num_shards=1)
    return {b"": header, **{key: new("BundleEntryProto", "saved_model", **entry) for key in (b"v", b"w")}}


def _rows(entries: dict[bytes, Message]) -> bytes:
    return _block({key: each.SerializeToString() for key, each in entries.items()})


def _index_of(rows: bytes) -> bytes:
    """Its checksums fit any damage in the rows, or that would never get past them."""
    index = _block({b"x": varint(0) + varint(len(rows))})
    blocks = b"".join(each + b"\0" + struct.pack("<I", masked_crc(each + b"\0")) for each in (rows, index))
    footer = (b"\0\0" + varint(len(rows) + 5) + varint(len(index))).ljust(40, b"\0")
    return blocks + footer + bytes.fromhex("57fb808b247547db")


def _meta_graph() -> Message:
    return parse_text(_TRAINED.read_text(), new("MetaGraphDef", "saved_model"))


def write_trained(folder: Path, meta: bytes | None = None, index: bytes | None = None) -> Path:
    """A `.meta` file and its checkpoint, which are sound unless given."""
    (folder / "c.index").write_bytes(_index_of(_rows(_entries())) if index is None else index)
    (folder / "c.data-00000-of-00001").write_bytes(_NUMBERS)
    (folder / "c.meta").write_bytes(_meta_graph().SerializeToString() if meta is None else meta)
    return folder / "c.meta"


def draw_checkpoint(random: Random) -> bytes:
    entries = _entries()
    entries[b"v"].dtype = random.choice([1, 1, 7])
    table = _index_of(mutate_bytes(random, _rows(entries)))
    return mutate_bytes(random, table) if random.random() < 0.2 else table


def feed_checkpoint(data: bytes, folder: Path) -> None:
    write_trained(folder, b"", data)
    checkpoint = Checkpoint(str(folder / "c"))
    checkpoint.read(b"v")
    checkpoint.read(b"v", b"6 1,2")


def draw_weights(random: Random) -> bytes:
    entries = _entries()
    entry = random.choice(list(entries.values()))
    if entry is not entries[b""] and random.random() < 0.2:
        entry.slices.add().extent.add(start=1, length=2)
    mutate_message(random, entry)
    return _index_of(_rows(entries))


def feed_weights(data: bytes, folder: Path) -> None:
    run_each(opt.command, [write_trained(folder, index=data), *_SERVING, "-o", folder / "out.pb"])


def draw_meta(random: Random) -> bytes:
    meta_graph, roll = _meta_graph(), random.random()
    if roll < 0.15:
        return mutate_bytes(random, meta_graph.SerializeToString(deterministic=True))
    if roll < 0.5:
        mutate_graph(random, meta_graph.graph_def)
    else:
        mutate_message(random, meta_graph)
    return meta_graph.SerializeToString(deterministic=True)


def feed_meta(data: bytes, folder: Path) -> None:
    """The same graph goes into a SavedModel too."""
    meta, saved = write_trained(folder, data), folder / "saved"
    (saved / "variables").mkdir(parents=True, exist_ok=True)
    (saved / "saved_model.pb").write_bytes(b"\x08\x01\x12" + varint(len(data)) + data)
    for suffix in ("index", "data-00000-of-00001"):
        (saved / f"variables/variables.{suffix}").write_bytes((folder / f"c.{suffix}").read_bytes())
    run_each(
        opt.command,
        [meta, *_SERVING, "-o", folder / "out.pb"],
        [meta, "-tf-to-stablehlo", "-o", folder / "out.mlir"],
        [saved, *_SERVING[1:], "-o", folder / "out.pb"],
    )
    run_each(run.command, [meta, _SERVING[0], *SMALL_RUN], [saved, *SMALL_RUN])


def draw_graph(random: Random) -> bytes:
    graph = parse_text(random.choice(lit_files("*.pbtxt")).decode(), new("GraphDef"))
    match random.randrange(5):
        case 0:
            return mutate_text(random, to_text(graph).encode())
        case 1:
            return mutate_bytes(random, graph.SerializeToString(deterministic=True))
        case 2 if graph.ListFields():
            mutate_message(random, graph)
        case _:
            mutate_graph(random, graph)
    return to_text(graph).encode()


def feed_graph(data: bytes, folder: Path) -> None:
    model, text, back = (str(folder / name) for name in ("in.pb", "out.mlir", "out.pb"))
    Path(model).write_bytes(data)
    if opt.main([model, "-tf-remove-identities", "-o", text]) == 0:
        assert opt.main([text, "-o", back]) == 0, "the cleaned model is not read"
        run_each(
            opt.command,
            [back, "-tf-standard-pipeline", "-o", folder / "standard.pb"],
            [model, *_SERVING[1:], "-o", back],
            [model, "-tf-to-stablehlo", "-o", text],
        )
    translate.main(["-graphdef-to-mlir", "-tf-enable-shape-inference-on-import", model, "-o", text])
    run_each(run.command, [model, *SMALL_RUN])
