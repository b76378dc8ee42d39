// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-drop-while-shape-invariant | FileCheck %s
// RUN: tfopt %s -tf-drop-while-shape-invariant-in-device-cluster | FileCheck %s --check-prefix=CLUSTER

// CHECK-LABEL: func @loops
// CHECK-NOT: shape_invariant
// CLUSTER: shape_invariant
// CLUSTER-NEXT: tf_device.cluster
// CLUSTER-NOT: shape_invariant
func.func @loops(%p: tensor<i1>) {
  %0 = "tf.While"(%p) {cond = @same, body = @same, is_stateless = true, shape_invariant} : (tensor<i1>) -> tensor<i1>
  "tf_device.cluster"() ({
    %1 = "tf.While"(%p) {cond = @same, body = @same, is_stateless = true, shape_invariant} : (tensor<i1>) -> tensor<i1>
    tf_device.return
  }) : () -> ()
  return
}

func.func private @same(tensor<i1>) -> tensor<i1>
