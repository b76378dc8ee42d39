"""Text is UTF-8, and any other file gets a message that says so."""

import pytest

from tfopt.cli import opt
from tfopt.errors import Error
from tfopt.syntax import parse

GRAPH = '# naïve\nnode { name: "a" op: "NoOp" }\n'


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
@pytest.mark.parametrize("name", ["in.pbtxt", "in"])
def test_a_text_proto_in_another_encoding(name, encoding, tmp_path, capfd):
    (tmp_path / name).write_text(GRAPH, encoding)
    assert opt.command.status_of([str(tmp_path / name)]) == 1
    assert "not UTF-8" in capfd.readouterr().err


def test_a_text_proto_with_a_byte_order_mark(tmp_path):
    for encoding in ("utf-8", "utf-8-sig"):
        (tmp_path / "in.pbtxt").write_text(GRAPH, encoding)
        assert opt.main([str(tmp_path / "in.pbtxt"), "-o", str(tmp_path / f"{encoding}.pb")]) == 0
    assert (tmp_path / "utf-8.pb").read_bytes() == (tmp_path / "utf-8-sig.pb").read_bytes()


def test_large_mlir_is_checked_to_its_end():
    comment = ("// " + "é" * 600_000 + "\n").encode()  # a character lies across the first MiB's end
    assert parse(comment).name == "builtin.module"
    with pytest.raises(Error, match=r"not UTF-8 text \(byte 0xE9 on line 2\)"):
        parse(comment + b"// \xe9")
