import sys

import pytest

from tfopt.cli.postponed_import import postponing


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text("ANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("slow", None)


def test_a_module_loads_when_its_stand_in_is_used(module):
    with postponing("slow"):
        import slow
    assert "slow" not in sys.modules
    assert slow.ANSWER == sys.modules["slow"].ANSWER == 42


def test_a_module_that_is_used_within_the_block_stays_loaded(module):
    with postponing("slow"):
        from slow import ANSWER
    assert ANSWER == vars(sys.modules["slow"])["ANSWER"] == 42


def test_a_module_that_is_loaded_already_is_left_alone(module):
    import slow

    with postponing("slow"):
        assert sys.modules["slow"] is slow
    assert sys.modules["slow"] is slow
