"""Which sharding strings mean the same."""

import pytest

from tfopt.passes.device.sharding.strings import decode, on_core


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (b"", b"{replicated}"),
        (on_core(300), b"{maximal device=300}"),
        (b"\x08\x04", b"{manual}"),
        (b"\x08\x05", b"{unknown}"),
        (b"\x08\x03\x1a\x02\x02\x01\x22\x02\x00\x01", b"{devices=[2,1]0,1}"),
        (b"\x08\x03\x18\x02\x18\x01\x20\x00\x20\x01", b"{devices=[2,1]<=[2]}"),
        (b"\x08\x03\x1a\x02\x02\x02\x4a\x02\x02\x02\x52\x02\x01\x00", b"{devices=[2,2]0,2,1,3}"),
        (b"\x08\x02\x2a\x00\x2a\x02\x08\x04", b"{{replicated}, {manual}}"),
        (b"\x08\x04\x3a\x00", b'{manual metadata={op_name="a}"}}'),
        (b"{devices=[2,2]<=[2,2]T(1,0)}", b"{devices=[2,2]0,2,1,3}"),
        (b"{devices=[1,1]0}", b"{replicated}"),
        (b"{devices=[2,1]0,1 last_tile_dim_replicate}", b"{devices=[2]0,1}"),
        (b"{devices=[1,2]0,1 last_tile_dim_replicate}", b"{replicated}"),
        (
            b"{devices=[2,2]1,0,3,2 last_tile_dim_replicate}",
            b"{devices=[2,2]<=[4] last_tile_dims={replicated}}",
        ),
    ],
)
def test_equivalent(first, second):
    assert decode(first).normalized() == decode(second).normalized()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (on_core(0), on_core(1)),
        (b"{manual}", b"{replicated}"),
        (b"{devices=[2,1]0,1}", b"{devices=[1,2]0,1}"),
        (b"{devices=[2,1]0,1}", b"{devices=[2,1]1,0}"),
        (b"{devices=[2,2]<=[4] last_tile_dims={manual}}", b"{devices=[2,2]<=[4] last_tile_dim_replicate}"),
    ],
)
def test_different(first, second):
    assert decode(first).normalized() != decode(second).normalized()


@pytest.mark.parametrize("data", [b"\x00\x01", b"\x1a\x05\x01", b"{tiled}", b"{{manual}, {x}}"])
def test_opaque(data):
    assert decode(data) is None
