// RUN: tfopt %s -tf-inline-for-inference | FileCheck %s --implicit-check-not=@negate

// CHECK-LABEL: func @calls_and_branches
// CHECK-NEXT: %[[X:.*]] = "tf.Neg"(%arg1)
// CHECK: "tf.IfRegion"
// CHECK-COUNT-2: "tf.Neg"(%[[X]])
func.func @calls_and_branches(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.StatefulPartitionedCall"(%x) {f = @negate, config = "", config_proto = "", executor_type = "", _XlaMustCompile = true} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.If"(%p, %0) {then_branch = @negate, else_branch = @negate, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

func.func private @negate(%x: tensor<f32>) -> tensor<f32> attributes {tf._noinline = true} {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @keeps_recursion
// CHECK-NEXT: f = @keeps_recursion
func.func @keeps_recursion(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.PartitionedCall"(%x) {f = @keeps_recursion} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
