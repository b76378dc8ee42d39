// RUN: tfopt %s -tf-non-replicated-clustering-bridge | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @main
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[NEW:.*]] = "tf_device.cluster_func"(%[[OLD]], %arg1) <{func = @step}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[NEW]])
func.func @main(%v: !v, %x: !t) attributes {tf.entry_function = {}} {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.StatefulPartitionedCall"(%v, %x) {f = @step, _XlaMustCompile = true, config = "", config_proto = "", executor_type = ""} : (!v, !t) -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func private @step
// CHECK-NEXT: "tf.AddV2"(%arg0, %arg1)
func.func private @step(%v: !v, %x: !t) {
  "tf.AssignAddVariableOp"(%v, %x) : (!v, !t) -> ()
  return
}
