"""`-savedmodel-objectgraph-to-mlir`, on small models that are written here."""

import re
import struct

import pytest
from google.protobuf import text_format
from test_model_files import checkpoint

from tfopt import to_text
from tfopt.errors import Error
from tfopt.models.saved_model import objects
from tfopt.models.saved_model.object_import import import_object_graph
from tfopt.models.saved_model.table import masked_crc
from tfopt.opdefs.verifier import verify
from tfopt.protos.schema import new
from tfopt.protos.wire import varint

TENSOR = "tensor_spec_value { dtype: DT_FLOAT }"
CONSTANT = 'constant { operation: "scale" }'
GRAPH = """graph_def {
  node { name: "scale" op: "Const" attr { key: "dtype" value { type: DT_FLOAT } }
         attr { key: "value" value { tensor { dtype: DT_FLOAT float_val: 3 } } } }
  library { function {
    signature { name: "trace" input_arg { name: "x" type: DT_FLOAT } input_arg { name: "c" type: CAPTURED }
                output_arg { name: "y" type: DT_FLOAT } }
    ret { key: "y" value: "x" } } } }
  asset_file_def { filename: "words" }"""


def children(**ids):
    return " ".join(f'children {{ node_id: {id} local_name: "{name}" }}' for name, id in ids.items())


def write(folder, captured=CONSTANT, dtype="DT_FLOAT", argument=TENSOR, result=TENSOR, traces=1, root=None):
    """The root has a function `f`, an object `c` that this captures, and itself as `me`."""
    listed = 'concrete_functions: "trace" ' * traces
    text = f"""meta_graphs {{ {GRAPH.replace("CAPTURED", dtype)} object_graph_def {{
      nodes {{ {root or children(f=1, c=2, me=0)} }} nodes {{ function {{ {listed} }} }}
      nodes {{ {captured} }}
      concrete_functions {{ key: "trace" value {{ bound_inputs: 2 output_signature {{ {result} }}
        canonicalized_input_signature {{
          tuple_value {{ values {{ tuple_value {{ values {{ {argument} }} }} }} }} }}
      }} }} }} }}"""
    model = text_format.Parse(text, new("SavedModel", "saved_model"))
    (folder / "saved_model.pb").write_bytes(model.SerializeToString())
    return str(folder)


def imported(folder, *names):
    module = import_object_graph(folder, names)
    verify(module)
    return to_text(module)


def test_exports_every_path(tmp_path):
    text = imported(write(tmp_path, result=f'dict_value {{ fields {{ key: "y" value {{ {TENSOR} }} }} }}'))
    assert 'exported_names = ["c", "me.c"]' in text
    assert 'exported_names = ["f", "me.f"]' in text
    assert 'index_path = ["y"]' in text
    assert "resource<tensor<f32>>> {tf_saved_model.bound_input = @__sm_node2__c}" in text
    assert '"tf.ReadVariableOp"(%arg1)' in text


def test_exports_only_the_names_asked_for(tmp_path):
    text = imported(write(tmp_path), "me.c", "absent")
    assert 'sym_name = "__sm_node2__me.c"' in text
    assert "func.func private @trace0" in text


def test_a_captured_asset_gets_its_op(tmp_path):
    text = imported(write(tmp_path, "asset {}", "DT_STRING"))
    assert '"tf_saved_model.asset"() <{filename = "assets/words", sym_name = "__sm_node2"}>' in text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"traces": 2}, "'f', 'me.f' with multiple concrete functions"),
        (
            {"argument": "int64_value: 1"},
            "in input signature: Unhandled structured value kind 12 .* <value>.0",
        ),
        ({"result": "int64_value: 1"}, "in output signature: Unhandled"),
        ({"argument": "none_value {}"}, r"Argument mismatch .* 'trace' \(0 vs 1\)"),
        ({"result": "none_value {}"}, r"Result mismatch .* 'trace' \(0 vs 1\)"),
        (
            {"captured": "resource {}"},
            "UNIMPLEMENTED: While importing SavedModel function 'f': it captures a table",
        ),
        ({"captured": 'constant { operation: "gone" }'}, "Unable to find const node .*: gone"),
        ({"captured": 'variable { name: "w" dtype: DT_FLOAT }'}, "Could not restore saved variable: w"),
        ({"root": children(f=7)}, "refers to node 7, but has 3 nodes"),
    ],
)
def test_refusals(tmp_path, changes, message):
    with pytest.raises(Error, match=f"SavedModel import failed: .*{message}"):
        imported(write(tmp_path, **changes))


@pytest.mark.parametrize(
    ("text", "message"),
    [("meta_graphs {} meta_graphs {}", "actually contains 2"), ("meta_graphs {}", "Please use TF2")],
)
def test_other_kinds_of_model(tmp_path, text, message):
    (tmp_path / "saved_model.pbtxt").write_text(text)
    with pytest.raises(Error, match=message):
        imported(str(tmp_path))


def write_checkpoint(folder, trackables):
    """It holds the number 7 under the key `w`."""
    graph = text_format.Parse(trackables, new("TrackableObjectGraph", "saved_model")).SerializeToString()
    number, length = struct.pack("<f", 7), struct.pack("<I", len(graph))
    rest = struct.pack("<I", masked_crc(length)) + graph
    string = varint(len(graph)) + rest
    fields = {
        b"_CHECKPOINTABLE_OBJECT_GRAPH": ("DT_STRING", 4, len(string), masked_crc(length + rest)),
        b"w": ("DT_FLOAT", 0, 4, masked_crc(number)),
    }
    entries = {
        key: new("BundleEntryProto", "saved_model", dtype=dtype, offset=offset, size=size, crc32c=crc)
        for key, (dtype, offset, size, crc) in fields.items()
    }
    checkpoint(entries, number + string)
    (folder / "variables").mkdir()
    for path in list(folder.glob("c.*")):
        path.rename(folder / "variables" / f"variables{path.suffix}")


@pytest.mark.parametrize(
    ("child", "attribute", "key", "outcome"),
    [
        ({"c": 1}, "VARIABLE_VALUE", "w", "is_mutable, .* value = dense<7.0"),
        ({"c": 1}, "VARIABLE_VALUE", "lost", "Could not read checkpoint key from variables bundle: lost"),
        ({"c": 1}, "OTHER", "w", "Could not find serialized tensor for saved variable: w"),
        ({"d": 1}, "VARIABLE_VALUE", "w", "Could not find saved object to restore for d"),
        ({"c": 5}, "VARIABLE_VALUE", "w", "Illegal trackable child node id for c"),
    ],
)
def test_a_variable_gets_its_value_by_its_path(tmp_path, monkeypatch, child, attribute, key, outcome):
    monkeypatch.chdir(tmp_path)
    held = f'attributes {{ name: "{attribute}" checkpoint_key: "{key}" }}'
    write_checkpoint(tmp_path, f"nodes {{ {children(**child)} }} nodes {{ {held} }}")
    try:
        text = imported(write(tmp_path, 'variable { name: "w" dtype: DT_FLOAT }', "DT_RESOURCE"))
    except Error as error:
        text = str(error)
    assert re.search(outcome, text)


def test_too_many_paths(tmp_path, monkeypatch):
    monkeypatch.setattr(objects, "MOST_PATH_STEPS", 3)
    with pytest.raises(Error, match="more than 3 paths"):
        imported(write(tmp_path))
