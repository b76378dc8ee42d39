"""The files of a model: checkpoints, text protos, permissions, and the formats that are refused."""

import os
import stat
import struct
from pathlib import Path

import cramjam
import pytest

from tfopt.cli import opt, translate
from tfopt.errors import Error
from tfopt.models.saved_model.checkpoint import Checkpoint
from tfopt.models.saved_model.table import masked_crc
from tfopt.protos.schema import new
from tfopt.protos.text import parse_text, to_text
from tfopt.protos.wire import varint

GRAPH = """
node { name: "v" op: "VarHandleOp"
  attr { key: "dtype" value { type: DT_FLOAT } } attr { key: "shape" value { shape { } } } }
"""
INDEX = "model/variables/variables.index"


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = new("SavedModel", "saved_model", saved_model_schema_version=1)
    meta_graph = model.meta_graphs.add(meta_info_def={"tags": ["serve"]}, saver_def={"restore_op_name": "v"})
    parse_text(GRAPH, meta_graph.graph_def)
    Path("model/variables").mkdir(parents=True)
    Path("model/saved_model.pb").write_bytes(model.SerializeToString())
    return model


def block(rows, compression):
    data = b"".join(b"\0" + varint(len(key)) + varint(len(row)) + key + row for key, row in rows.items())
    data += struct.pack("<2I", 0, 1)
    data = (bytes(cramjam.snappy.compress_raw(data)) if compression else data) + bytes([compression])
    return data + struct.pack("<I", masked_crc(data))


def checkpoint(entries, data, compression=0, endianness="LITTLE"):
    header = new("BundleHeaderProto", "saved_model", num_shards=1, endianness=endianness)
    rows = block(
        {key: each.SerializeToString() for key, each in {b"": header, **entries}.items()}, compression
    )
    index = block({b"~": varint(0) + varint(len(rows) - 5)}, compression)
    footer = (b"\0\0" + varint(len(rows)) + varint(len(index) - 5)).ljust(40, b"\0")
    Path("c.index").write_bytes(rows + index + footer + bytes.fromhex("57fb808b247547db"))
    Path("c.data-00000-of-00001").write_bytes(data)
    return Checkpoint("c")


def entry(dtype, count, **fields):
    return new("BundleEntryProto", "saved_model", dtype=dtype, shape={"dim": [{"size": count}]}, **fields)


def test_the_checksum_is_a_masked_crc32c():
    assert masked_crc(b"123456789") == 0xC78AB0E5


@pytest.mark.parametrize("compression", [0, 1])
def test_an_index_is_read_plain_or_compressed(compression):
    data = struct.pack("<2i", 5, 6)
    entries = {b"v": entry("DT_INT32", 2, size=8, crc32c=masked_crc(data))}
    assert str(checkpoint(entries, data, compression).read(b"v")) == "dense<[5, 6]> : tensor<2xi32>"


def test_partitioned_strings_are_put_together():
    extents = [{"extent": [{"start": start, "length": 1}]} for start in (0, 1)]
    entries, data = {b"s": entry("DT_STRING", 2, slices=extents)}, b""
    for start, text in enumerate([b"ant", b"be\0"]):
        length = struct.pack("<I", len(text))
        rest = struct.pack("<I", masked_crc(length)) + text
        key = b"\0s\0\1\1\1" + bytes([0x80 + start, 0x81])
        entries[key] = entry(
            "DT_STRING", 1, offset=len(data), size=1 + len(rest), crc32c=masked_crc(length + rest)
        )
        data += varint(len(text)) + rest
    stored = checkpoint(entries, data)
    assert list(stored.read(b"s").values()) == [b"ant", b"be\0"]
    assert list(stored.read(b"s", b"2 1,1").values()) == [b"be\0"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"endianness": "BIG"}, "is big-endian"), ({"compression": 2}, "compression type 2")],
)
def test_a_checkpoint_that_cannot_be_read_says_why(options, cause):
    with pytest.raises(Error, match=cause):
        checkpoint({}, b"", **options)


def test_a_model_with_no_index_is_copied():
    assert opt.main(["model", "-o", "copy"]) == 0
    assert sorted(path.name for path in Path("copy").rglob("*")) == ["saved_model.pb", "variables"]


def test_copying_does_not_look_into_the_checkpoint():
    Path(INDEX).write_bytes(b"of a later format")
    assert opt.main(["model", "-o", "copy"]) == 0
    assert Path("copy/variables/variables.index").read_bytes() == b"of a later format"


def test_a_copy_keeps_permissions_and_can_be_replaced():
    Path(INDEX).touch()
    modes = {"variables/variables.index": 0o400, "saved_model.pb": 0o640, "variables": 0o500, ".": 0o550}
    for name, mode in modes.items():
        Path("model", name).chmod(mode)
    assert opt.main(["model", "-o", "copy"]) == opt.main(["model", "-o", "copy"]) == 0
    assert {name: stat.S_IMODE(Path("copy", name).stat().st_mode) for name in modes} == modes
    assert sorted(path.name for path in Path().iterdir()) == ["copy", "model"]


def test_a_file_that_cannot_be_copied_is_named():
    os.mkfifo("model/pipe")
    with pytest.raises(Error, match=r"model/pipe.* is a named pipe"):
        opt.main(["model", "-o", "copy"])
    assert [path.name for path in Path().iterdir()] == ["model"]


def test_the_main_file_that_is_named_is_read(model):
    model.meta_graphs[0].graph_def.node[0].name = "from_text"
    Path("model/saved_model.pbtxt").write_text(f"# A comment.\n{to_text(model)}")
    Path("model/fingerprint.pb").touch()
    assert opt.main(["model/saved_model.pbtxt", "-o", "copy"]) == 0
    assert sorted(path.name for path in Path("copy").iterdir()) == ["saved_model.pbtxt", "variables"]
    assert "from_text" in Path("copy/saved_model.pbtxt").read_text()


def test_text_has_the_escapes_of_c():
    node = parse_text(r'name: "a\?\X41\\?\\X41"', new("NodeDef"))
    assert node.name == r"a?A\?\X41"


def expanded(type, fields):
    text = f"any_list {{ value {{ [type.googleapis.com/{type}] {{ {fields} }} }} }}"
    return parse_text(text, new("CollectionDef", "saved_model")).any_list.value[0].value


def test_text_may_spell_out_an_any():
    assert expanded("tensorflow.AssetFileDef", 'filename: "a"') == b"\x12\x01a"
    assert expanded("google.protobuf.StringValue", 'value: "a"') == b"\x0a\x01a"
    with pytest.raises(Error, match=r"Any field spells out a my\.Type"):
        expanded("my.Type", "")


@pytest.mark.parametrize(
    "command",
    [
        (opt, "model"),
        (opt, "model/saved_model.cpb"),
        (translate, "-savedmodel-signaturedefs-to-mlir", "model"),
    ],
)
def test_chunks_are_named(command):
    Path("model/saved_model.pb").rename("model/saved_model.cpb")
    with pytest.raises(Error, match=r"in chunks \(\.cpb\)"):
        command[0].main(command[1:])


@pytest.mark.parametrize(
    "command",
    [
        (opt, "model"),
        (opt, "graph.pbtxt"),
        (translate, "-graphdef-to-mlir", "graph.pbtxt"),
        (translate, "-savedmodel-signaturedefs-to-mlir-lite", "model"),
    ],
)
def test_a_graph_for_later_readers_is_refused(model, command):
    graph = model.meta_graphs[0].graph_def
    graph.versions.min_consumer = 99999
    Path("model/saved_model.pb").write_bytes(model.SerializeToString())
    Path("graph.pbtxt").write_text(to_text(graph))
    with pytest.raises(Error, match="min_consumer version 99999"):
        command[0].main(command[1:])


@pytest.mark.parametrize(
    ("output", "format"), [("m.onnx", "ONNX"), ("m.TFLITE", "TFLite"), ("m.h5", "Keras")]
)
@pytest.mark.parametrize(
    "command",
    [
        (opt, "model"),
        (opt, "a.mlir"),
        (translate, "-savedmodel-signaturedefs-to-mlir-lite", "model"),
        (translate, "-mlir-to-graphdef", "a.mlir"),
    ],
)
def test_no_file_gets_the_name_of_another_format(command, output, format):
    Path("a.mlir").write_text("module {}")
    with pytest.raises(Error, match=f"does not write {format}"):
        command[0].main([*command[1:], "-o", output])
    assert not Path(output).exists()


def test_a_signature_that_reads_a_reference_variable_is_imported(model, capsys):
    meta_graph, of_floats = model.meta_graphs[0], "value { type: DT_FLOAT }"
    meta_graph.ClearField("saver_def")
    meta_graph.ClearField("graph_def")
    graph = f"""
    node {{ name: "v" op: "VariableV2" attr {{ key: "dtype" {of_floats} }}
      attr {{ key: "shape" value {{ shape {{ }} }} }} attr {{ key: "shared_name" value {{ s: "v" }} }} }}
    node {{ name: "first" op: "Const" attr {{ key: "dtype" {of_floats} }}
      attr {{ key: "value" value {{ tensor {{ dtype: DT_FLOAT tensor_shape {{ }} float_val: 2.5 }} }} }} }}
    node {{ name: "init" op: "Assign" input: ["v", "first"] attr {{ key: "T" {of_floats} }} }}
    node {{ name: "read" op: "Identity" input: "v" attr {{ key: "T" {of_floats} }} }}
    node {{ name: "y" op: "Neg" input: "read" attr {{ key: "T" {of_floats} }} }}
    """
    parse_text(graph, meta_graph.graph_def)
    meta_graph.saver_def.restore_op_name = "init"
    parse_text('outputs { key: "y" value { name: "y:0" dtype: DT_FLOAT } }', meta_graph.signature_def["f"])
    Path("model/saved_model.pb").write_bytes(model.SerializeToString())
    Path(INDEX).touch()
    assert translate.main(["-savedmodel-signaturedefs-to-mlir", "model"]) == 0
    text = capsys.readouterr().out
    assert "tf.ReadVariableOp" in text
    assert "value = dense<2.500000e+00>" in text


def test_quantizing_variables_is_refused(capsys):
    assert opt.main(["model", "-quant-quantize-weights", "-o", "small"]) == 1
    assert "keeps weights in variables" in capsys.readouterr().err
    assert not Path("small").exists()
