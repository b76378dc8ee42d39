// RUN: tfopt %s -tf-colocate-tpu-copy-with-dynamic-shape | FileCheck %s

!t = tensor<8xi32>
!i = tensor<i32>
!key = tensor<3x!tf_type.string>

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.TPUCopyWithDynamicShape"{{.*}} {device = "tpu"}
// CHECK-NEXT: "tf.TPUCopyWithDynamicShape"{{.*}}}> :
func.func @main(%x: !t, %size: !i, %key: !key) {
  %fed = "tf.TPUCopyWithDynamicShape"(%x, %size) {operandSegmentSizes = array<i32: 1, 1>} : (!t, !i) -> !t
  %unused = "tf.TPUCopyWithDynamicShape"(%x, %size) {operandSegmentSizes = array<i32: 1, 1>} : (!t, !i) -> !t
  %copy = "tf.Identity"(%fed) : (!t) -> !t
  call @execute(%copy, %key) : (!t, !key) -> ()
  return
}

func.func private @execute(%x: !t, %key: !key) {
  "tf.TPUExecute"(%x, %key) {device = "tpu"} : (!t, !key) -> ()
  return
}
