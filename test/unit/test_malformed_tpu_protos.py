"""Whatever the topology, the shardings and the metadata of a TPU job hold, a fault is reported at its op."""

import random

import pytest

import tfopt
from tfopt.ir import StringAttr
from tfopt.protos import schema

TASK = "/job:w/replica:0/task:0/device"
DATA = "tensor<3x4xf32>"
CLUSTER = f"""module attributes {{tf.versions = {{producer = 1 : i32}}, tf.devices = ["{TASK}:CPU:0",
    "{TASK}:TPU_SYSTEM:0", "{TASK}:TPU:0", "{TASK}:TPU:1"]}} {{
  func.func @main(%it: tensor<!tf_type.resource> {{tf.device = "{TASK}:CPU:0"}}) -> {DATA} {{
    %x = "tf.IteratorGetNext"(%it) : (tensor<!tf_type.resource>) -> {DATA}
    %y = "tf_device.cluster_func"(%x) {{func = @f, _replication_info = "g", _xla_compile_device_type = "TPU",
      num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false,
      topology = "\\0A\\04\\01\\01\\01\\02\\10\\01\\18\\02\\22\\08\\00\\00\\00\\00\\00\\00\\00\\01",
      device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], tpu_compile_options_proto = "\\08\\01",
      input_sharding_configuration = [""], output_sharding_configuration = [""]}} : ({DATA}) -> {DATA}
    return %y : {DATA}
  }}
  func.func private @f(%x: {DATA}) -> {DATA} {{ return %x : {DATA} }}
}}"""
REWRITE = "tf-tpu-rewrite"
NUMBERS = [0, 1, 1, 1, 2, 2, 3, -1, 2**31 - 1]


def damaged(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + bytes(rng.choices([0, 1, 2, 4, 8, 127, 255], k=rng.randrange(3))) + data[at + 1 :]


def sharding(rng):
    message = schema.new("OpSharding", "xla", type=rng.choice([0, 1, 2, 3, 3, 3, 3, 4, 5]))
    message.tile_assignment_dimensions.extend(rng.choices(NUMBERS, k=rng.randrange(4)))
    message.tile_assignment_devices.extend(rng.choice([[0, 1], [1, 0], [], rng.choices(NUMBERS, k=2)]))
    message.replicate_on_last_tile_dim = rng.random() < 0.2
    for field in (message.iota_reshape_dims, message.iota_transpose_perm, message.last_tile_dims):
        field.extend(rng.choices(range(-1, 3), k=rng.choice([0, 0, 0, 1, 2])))
    return message.SerializeToString()


def is_refused(module, passes, op):
    """An error on another op would be the verifier's, about what the pass made."""
    line = op.location.position().line
    try:
        tfopt.run_pipeline(module, passes)
    except tfopt.Error as error:
        assert f":{line}:" in str(error).splitlines()[0]
        assert "tf.Split" not in str(error) and "tf.Concat" not in str(error)
        return True
    return False


def verdicts(attempt):
    return {attempt(random.Random(seed)) for seed in range(100)}


@pytest.mark.parametrize("name", ["topology", "tpu_compile_options_proto"])
def test_damaged_attributes_of_a_cluster(name):
    def attempt(rng):
        module = tfopt.parse(CLUSTER)
        (cluster,) = module.walk("tf_device.cluster_func")
        cluster.set_attr(name, damaged(cluster.attr(name).data, rng))
        return is_refused(module, REWRITE, cluster)

    assert verdicts(attempt) == {False, True}


@pytest.mark.parametrize("name", ["input_sharding_configuration", "output_sharding_configuration"])
def test_shardings_whose_numbers_do_not_fit(name):
    def attempt(rng):
        module = tfopt.parse(CLUSTER)
        (cluster,) = module.walk("tf_device.cluster_func")
        cluster.set_attr(name, [StringAttr(sharding(rng))])
        return is_refused(module, REWRITE, cluster)

    assert verdicts(attempt) == {False, True}


def test_damaged_metadata():
    def attempt(rng):
        module = tfopt.parse(CLUSTER)
        tfopt.run_pipeline(module, REWRITE)
        (compile,) = module.walk("tf._TPUCompileMlir")
        compile.set_attr("metadata", damaged(compile.attr("metadata").data, rng))
        return is_refused(module, "tf-tpu-dynamic-layout-pass", compile)

    assert verdicts(attempt) == {False, True}
