// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-guarantee-all-funcs-one-use | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-NEXT: call @outer()
// CHECK-NEXT: call @outer_0()
// CHECK-NEXT: call @declared()
// CHECK-NEXT: call @declared()
// CHECK: func private @outer_0()
// CHECK-NEXT: call @inner_1()
// CHECK: func private @inner_1()
func.func @main() {
  call @outer() : () -> ()
  call @outer() : () -> ()
  call @declared() : () -> ()
  call @declared() : () -> ()
  return
}
func.func @outer() {
  call @inner() : () -> ()
  return
}
func.func @inner() {
  return
}
func.func private @declared()

// -----

// expected-error @below {{A recursive call graph cannot be transformed}}
module {
  func.func @through_a_branch(%p: tensor<i1>) {
    "tf.If"(%p, %p) {then_branch = @through_a_branch, else_branch = @through_a_branch, is_stateless = false} : (tensor<i1>, tensor<i1>) -> ()
    return
  }
}

// -----

// CHECK-LABEL: func @calls_into_a_nested_module
// CHECK-COUNT-2: f = @inner::@f}
// CHECK-NOT: @f_0
func.func @calls_into_a_nested_module() {
  "tf.PartitionedCall"() {f = @inner::@f, config = "", config_proto = "", executor_type = ""} : () -> ()
  "tf.PartitionedCall"() {f = @inner::@f, config = "", config_proto = "", executor_type = ""} : () -> ()
  return
}
module @inner {
  func.func nested @f() {
    return
  }
}
