"""Large constants, which stay in the text that they were read from."""

import copy
import mmap
import pickle
import random

import pytest

import tfopt
from tfopt import files
from tfopt.ir import I32, DenseAttr, TensorType

COUNT = 50_000
TYPE = TensorType([COUNT], I32)
DATA = random.Random(0).randbytes(4 * COUNT)


def read(digits):
    module = tfopt.parse(f'"tf.Work"() {{a = dense<"0x{digits}"> : {TYPE}}} : () -> ()')
    return module, module.body.first.attr("a")


@pytest.mark.parametrize("spell", [str.upper, str.lower])
def test_it_is_the_constant_of_its_bytes_however_it_is_spelled(spell):
    module, constant = read(spell(DATA.hex()))
    assert f'dense<"0x{DATA.hex().upper()}">' in tfopt.to_text(module)
    assert constant is DenseAttr(TYPE, DATA)
    assert constant.data == DATA
    assert pickle.loads(pickle.dumps(constant)) is copy.deepcopy(constant) is constant


def test_a_pattern_captures_its_bytes():
    match read(DATA.hex().upper())[1]:
        case DenseAttr(type, data):
            assert (type, data) == (TYPE, DATA)
        case other:
            pytest.fail(f"not dense: {other!r}")


def test_equal_elements_are_a_splat_and_nearly_equal_ones_are_not():
    assert read("07000000" * COUNT)[1].splat_value() == 7
    assert read("07000000" * (COUNT - 1) + "08000000")[1].values()[-2:] == [7, 8]


@pytest.mark.parametrize(
    ("digits", "message"),
    [(DATA.hex().upper()[:-1] + "G", "hex digits"), (DATA.hex().upper()[:-2], "size is invalid")],
    ids=["digit", "size"],
)
def test_a_fault_at_the_very_end_is_found(digits, message):
    with pytest.raises(tfopt.Diagnostic, match=message):
        read(digits)


def test_a_file_that_is_read_in_parts_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_WORTH_RELEASING", 0)
    data = random.Random(1).randbytes(100 * mmap.ALLOCATIONGRANULARITY + 5)
    path = tmp_path / "large"
    path.write_bytes(data)
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        assert files.one_character_a_byte(mapped, 3) == data[3:].decode("latin-1")


def test_a_large_resource_and_a_large_string_are_whole():
    digits = f"0x04000000{DATA.hex().upper()}"
    attributes = f'a = dense_resource<w> : {TYPE}, b = dense<"{digits}"> : tensor<!tf_type.string>'
    resources = f'{{-# dialect_resources: {{builtin: {{w: "{digits}"}}}} #-}}'
    module = tfopt.parse(f'"tf.Work"() {{{attributes}}} : () -> ()\n{resources}')
    assert tfopt.to_text(module).count(f'"{digits}"') == 2
