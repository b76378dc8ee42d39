"""Whatever a computation's metadata holds, the bridge gives a result or a located error."""

import pytest

import tfopt

PROGRAM = """
!t = tensor<4xf32>
module attributes {tf.versions = {producer = 2000 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%shared: !t) {
    tf_executor.graph {
      %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {METADATA} : () -> ()
      %a:2 = tf_executor.island wraps "tf.Relu"(%shared) {_tpu_replicate = "c"} : (!t) -> !t
      %b:2 = tf_executor.island wraps "tf.Sqrt"(%a#0) {_tpu_replicate = "c" MARK} : (!t) -> !t
      %c = tf_executor.island wraps "tf.OutfeedEnqueueTuple"(%b#0) {_tpu_replicate = "c"} : (!t) -> ()
      tf_executor.fetch %c : !tf_executor.control
    }
    return
  }
}"""
GOOD = {
    "_tpu_replicate": '"c"',
    "num_replicas": "2",
    "num_cores_per_replica": "1",
    "topology": '""',
    "device_assignment": "[]",
    "use_spmd_for_xla_partitioning": "false",
}
BAD = {
    "_tpu_replicate": [None, '""', "1"],
    "num_replicas": [None, "0", "-1", "3", "4000000000000", '"two"'],
    "num_cores_per_replica": [None, "0", "-1", "2", "4000000000000"],
    "topology": [None, r'"\FF\FF"', r'"\0A\01\01"', "1"],
    "device_assignment": [None, "[0]", '["a"]', "[-1, 0, 0, 0, 9, 9, 9, 9]"],
    "use_spmd_for_xla_partitioning": [None, "1"],
}


def cluster(changes, mark):
    metadata = ", ".join(f"{key} = {value}" for key, value in (GOOD | changes).items() if value)
    module = tfopt.parse(PROGRAM.replace("METADATA", metadata).replace("MARK", mark), "job.mlir")
    tfopt.run_pipeline(module, "tf-replicated-clustering-bridge-v2")
    return module


@pytest.mark.parametrize("mark", ["", ', _xla_outside_compilation = "0"'], ids=["plain", "with_host"])
@pytest.mark.parametrize("changes", [{}, *({key: value} for key in BAD for value in BAD[key])], ids=str)
def test_result_or_located_error(changes, mark):
    try:
        module = cluster(changes, mark)
    except tfopt.Diagnostic as error:
        assert changes and str(error).startswith("job.mlir:")
    else:
        assert len(module.walk("tf_device.cluster_func")) == 1
