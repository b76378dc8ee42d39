"""Passes that would change what a model does refuse it, and nothing is written."""

import pytest
from test_models import INPUT, graph, node

from tfopt.cli import opt
from tfopt.errors import Error

LIFTING = "-tf-resource-op-lifting-for-main-function"


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "in.pb"
    path.write_bytes(
        graph([INPUT, node("same", "Identity", "x"), node("y", "Neg", "same")]).SerializeToString()
    )
    return path


@pytest.mark.parametrize("flag", ["-strip-debuginfo", "-p=builtin.module(func.func(strip-debuginfo))"])
def test_a_stripped_model_is_written_only_as_mlir(model, flag):
    text, back = model.with_name("out.mlir"), model.with_name("out.pb")
    assert opt.main([str(model), flag, "-o", str(text)]) == 0
    for arguments in ([str(model), flag], [str(text)]):
        with pytest.raises(Error, match="-strip-debuginfo removed the names"):
            opt.main([*arguments, "-o", str(back)])
    assert not back.exists()


def test_lifting_needs_a_model_without_graphs(model, capsys):
    output = model.with_name("out.pb")
    assert opt.main([str(model), LIFTING, "-o", str(output)]) == 1
    assert "run -tf-executor-to-functional-conversion first" in capsys.readouterr().err
    assert not output.exists()
    assert opt.main([str(model), "-tf-executor-to-functional-conversion", LIFTING, "-o", str(output)]) == 0
