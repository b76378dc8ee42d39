// RUN: tfopt %s -tf-prepare-entries | FileCheck %s

// CHECK-LABEL: func @main(%arg0: tensor<1xf32>
// CHECK: tf_executor.island wraps "tf.Cast"(%arg0){{.*}} -> tensor<*xf32>
func.func @main() {
  tf_executor.graph {
    %x, %fed = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<1>} : () -> tensor<*xf32> loc("x")
    tf_executor.fetch %fed : !tf_executor.control
  }
  return
}
