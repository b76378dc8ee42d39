// RUN: tfopt %s -xla-legalize-tf='use-tf2xla-fallback=true device-type=XLA_CPU_JIT' | FileCheck %s --implicit-check-not='"tf.'

!V = tensor<2x2xf32>

// CHECK-LABEL: func @calls
// CHECK-NEXT: %[[FIRST:.*]] = call @callee(%arg0)
// CHECK-NEXT: %[[SECOND:.*]] = call @callee(%[[FIRST]])
// CHECK-NEXT: return %[[SECOND]]
func.func @calls(%x: !V) -> !V {
  %0 = "tf.PartitionedCall"(%x) {f = @callee} : (!V) -> !V
  %1 = "tf.StatefulPartitionedCall"(%0) {config = "", config_proto = "", executor_type = "", f = @callee} : (!V) -> !V
  %2 = "tf._EagerConst"(%1) : (!V) -> !V
  return %2 : !V
}

// CHECK-LABEL: func private @callee
// CHECK: "mhlo.dot"(%arg0, %{{.*}})
func.func private @callee(%x: !V) -> !V {
  %unread = "tf.FakeParam"() {shape = #tf_type.shape<2x2>} : () -> !V
  %0 = "tf.RiscDot"(%x, %unread) : (!V, !V) -> !V
  return %0 : !V
}

// CHECK-LABEL: func @regions
// CHECK: mhlo.while(%[[STATE:.*]] = %arg0)
// CHECK: "mhlo.case"(%arg2)
// CHECK-NEXT: mhlo.return %[[STATE]]
func.func @regions(%x: !V, %more: tensor<i1>, %branch: tensor<i32>) -> !V {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%state: !V):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%state: !V):
    %1 = "tf.CaseRegion"(%branch) ({
      "tf.Yield"(%state) : (!V) -> ()
    }, {
      "tf.Yield"(%x) : (!V) -> ()
    }) {is_stateless = true} : (tensor<i32>) -> !V
    "tf.Yield"(%1) : (!V) -> ()
  }) {is_stateless = true} : (!V) -> !V
  return %0 : !V
}

// CHECK-LABEL: func @special_function
// CHECK-NOT: chlo.
// CHECK: mhlo.exponential
func.func @special_function(%x: !V) -> !V {
  %0 = "tf.Sinh"(%x) : (!V) -> !V
  return %0 : !V
}
