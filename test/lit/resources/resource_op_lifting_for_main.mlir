// RUN: tfopt %s -tf-resource-op-lifting-for-main-function -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.VarIsInitializedOp"
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: %[[NEW:.*]] = "tf.While"(%[[OLD]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[NEW]])
func.func @main(%v: !v) {
  %0 = "tf.VarIsInitializedOp"(%v) : (!v) -> !p
  %r = "tf.While"(%v) {cond = @cond, body = @body, is_stateless = false} : (!v) -> !v
  return
}

func.func @cond(%v: !v) -> !p {
  %go = "tf.Go"() : () -> !p
  return %go : !p
}

func.func @body(%v: !v) -> !v {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  "tf.AssignVariableOp"(%v, %1) : (!v, !t) -> ()
  return %v : !v
}

// -----

// expected-error @below {{expect the function to have 1 block while it has 0}}
func.func private @main()

// -----

// CHECK-LABEL: func @main(
// CHECK: %[[KEPT:.*]] = "tf.Identity"(%arg0)
// CHECK-NEXT: return %[[KEPT]]
func.func @main(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @main(
// CHECK: tf_executor.island wraps "tf.Identity"(%arg0)
func.func @main(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = tf_executor.graph {
    %1:2 = tf_executor.island wraps "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<*xf32>
    tf_executor.fetch %1#0 : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}
