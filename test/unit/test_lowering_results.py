"""The lowerings, the fusions and the layout passes keep what seeded random programs compute."""

import pytest
from lowering_programs import CASES, LOWER, program

import tfopt
from tfopt.testing.results import assert_keeps_results

VARIED = ("Einsum", "Transpose")
"""The ops whose cases have the most ways to go, and so get more seeds."""


def in_order(module):
    """The ops that the result depends on, so that a pass which only cleans up changes nothing here."""
    tfopt.run_pipeline(module, "test-tf-lower-tf{default-patterns=false pre-hlo-patterns=false}")
    return [op.signature for op in module.walk() if op.name != "tf.Const"]


@pytest.mark.parametrize("key", CASES)
def test_results_are_kept(key):
    pipeline, _, name = CASES[key]
    rewritten = 0
    for seed in range(40 if name in VARIED else 4 if pipeline == LOWER else 10):
        text = program(key, seed)
        module = assert_keeps_results(text, pipeline)
        rewritten += in_order(module) != in_order(tfopt.parse(text))
    assert rewritten
