// RUN: tfopt %s -tf-mark-ops-for-outside-compilation | FileCheck %s

!s = tensor<!tf_type.string>
!i = tensor<i32>
!list = tensor<!tf_type.variant<tensor<i32>>>

// CHECK-LABEL: func @marks
// CHECK-NEXT: "tf.Unknown"() :
// CHECK: "tf.Identity"(%arg0) {_xla_outside_compilation = "auto0"}
// CHECK-NEXT: "tf.Assert"(%arg2, %arg0) :
// CHECK-NEXT: "tf.Neg"(%arg1) :
// CHECK-NEXT: "tf.TensorListReserve"(%arg1, %arg1) {_xla_outside_compilation = "auto"}
// CHECK-NEXT: "tf.TensorListLength"({{.*}}) {_xla_outside_compilation = "auto"}
// CHECK-NEXT: "tf.Outer"
// CHECK-NEXT: "tf.Inner"({{.*}}) :
// CHECK-NEXT: }) {_xla_outside_compilation = "auto2"}
func.func @marks(%s: !s, %i: !i, %p: tensor<i1>) {
  "tf.Unknown"() : () -> ()
  "tf_device.cluster"() ({
    %0 = "tf.Identity"(%s) : (!s) -> !s
    "tf.Assert"(%p, %s) : (tensor<i1>, !s) -> ()
    %1 = "tf.Neg"(%i) : (!i) -> !i
    %list = "tf.TensorListReserve"(%i, %i) : (!i, !i) -> !list
    %2 = "tf.TensorListLength"(%list) : (!list) -> !i
    "tf.Outer"() ({
      "tf.Inner"(%list) : (!list) -> ()
    }) : () -> ()
    tf_device.return
  }) {allow_soft_placement = true} : () -> ()
  return
}
