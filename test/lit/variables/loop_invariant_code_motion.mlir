// RUN: tfopt %s -split-input-file -verify-diagnostics -loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: func @only_what_cannot_fail
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: "tf.Div"
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf.PartitionedCall"
func.func @only_what_cannot_fail(%p: tensor<i1>, %i: tensor<i32>, %a: tensor<?xf32>, %b: tensor<?xf32>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
    %0 = "tf.AddV2"(%i, %i) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = "tf.Div"(%i, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tf.Neg"(%0) : (tensor<i32>) -> tensor<i32>
    %3 = "tf.Mul"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    "tf.PartitionedCall"() {f = @unknown} : () -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

func.func private @unknown()
