"""Seeded random programs compute the same before and after their ops are gathered, merged and moved."""

import clustering_programs
import pytest

import tfopt
from tfopt.ir import Builder, clone
from tfopt.testing.results import assert_keeps_results

SEEDS = range(25)


@pytest.mark.parametrize("pipeline", clustering_programs.PROGRAMS)
def test_results_are_kept(pipeline):
    for write in clustering_programs.PROGRAMS[pipeline]:
        for seed in SEEDS:
            assert_keeps_results(write(seed), pipeline, seed=seed)


def test_a_tpu_cluster_computes_the_same_or_is_refused():
    """The metadata has no kernel, so a pass of the test's own puts it in only after the first run."""
    formed = 0
    for seed in SEEDS:
        module = tfopt.parse(clustering_programs.with_members(2 * seed))
        (metadata,) = module.walk("tf.TPUReplicateMetadata")
        metadata.detach()

        def describe(module, metadata=metadata):
            Builder.at_start(module.body.first.body).insert(clone(metadata))
            tfopt.run_pipeline(module, "tf-tpu-cluster-formation")

        try:
            assert_keeps_results(module, "form", passes=[tfopt.Pass("form", describe, "")], seed=seed)
            formed += 1
        except tfopt.Diagnostic as error:
            assert "cyclic dependency" in error.message
    assert formed >= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_each_channel_is_used_by_both_sides_in_one_order(seed):
    module = tfopt.parse(clustering_programs.with_marks(seed))
    marked = [op for op in module.walk() if op.has_attr("_xla_outside_compilation")]
    tfopt.run_pipeline(module, "tf-extract-outside-compilation")
    assert [op for op in marked if not op.enclosing("tf_device.launch")] == []
    on_device = []
    for op in module.walk("tf._XlaHostComputeMlir", "tf.XlaSendToHost"):
        for key, types in (("send_key", op.operand_types), ("recv_key", op.result_types)):
            if types:
                on_device.append((op.string(key) or op.string("key"), types))
    on_host = [
        (op.string("key"), op.result_types or op.operand_types[:-1])
        for op in module.walk("tf._XlaRecvAtHost", "tf._XlaSendFromHost")
    ]
    assert on_host == on_device
