// RUN: tfopt %s -split-input-file -tf-to-stablehlo -check-results -verify-diagnostics | FileCheck %s

// CHECK: stablehlo.while{{.*}}tensor<3xf32>
func.func @sums_what_a_loop_has_kept(%x: tensor<f32>, %any: tensor<i32>) -> tensor<f32> {
  %none = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %stack = "tf.StackV2"(%none) {elem_type = f32} : (tensor<i32>) -> tensor<*x!tf_type.resource>
  %array, %flow = "tf.TensorArrayV3"(%one) {dtype = f32, element_shape = #tf_type.shape<>} : (tensor<i32>) -> (tensor<*x!tf_type.resource>, tensor<f32>)
  %forward:2 = "tf.WhileRegion"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %h: tensor<f32>):
    %more = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %h: tensor<f32>):
    %kept = "tf.StackPushV2"(%stack, %h) : (tensor<*x!tf_type.resource>, tensor<f32>) -> tensor<*xf32>
    %new = "tf.Cos"(%h) : (tensor<f32>) -> tensor<f32>
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next, %new) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = false} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  %backward:2 = "tf.WhileRegion"(%forward#0, %flow) ({
  ^bb0(%i: tensor<i32>, %f: tensor<f32>):
    %more = "tf.Greater"(%i, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %f: tensor<f32>):
    %h = "tf.StackPopV2"(%stack) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
    %sums, %g = "tf.TensorArrayGradV3"(%array, %f) {source = "g"} : (tensor<*x!tf_type.resource>, tensor<f32>) -> (tensor<*x!tf_type.resource>, tensor<f32>)
    %added = "tf.TensorArrayWriteV3"(%sums, %zero, %h, %g) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<*xf32>, tensor<f32>) -> tensor<f32>
    %next = "tf.Sub"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next, %added) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = false} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  %sums, %g = "tf.TensorArrayGradV3"(%array, %backward#1) {source = "g"} : (tensor<*x!tf_type.resource>, tensor<f32>) -> (tensor<*x!tf_type.resource>, tensor<f32>)
  %total = "tf.TensorArrayReadV3"(%sums, %zero, %g) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<f32>) -> tensor<f32>
  return %total : tensor<f32>
}

// -----

func.func @has_no_bound(%x: tensor<f32>, %any: tensor<i32>) -> tensor<f32> {
  %none = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it keeps values for the gradient of a TensorFlow 1 loop, and grows without a known bound}}
  %stack = "tf.StackV2"(%none) {elem_type = f32} : (tensor<i32>) -> tensor<*x!tf_type.resource>
  %array, %flow = "tf.TensorArrayV3"(%one) {dtype = f32, element_shape = #tf_type.shape<>} : (tensor<i32>) -> (tensor<*x!tf_type.resource>, tensor<f32>)
  %forward:2 = "tf.WhileRegion"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %h: tensor<f32>):
    %more = "tf.Less"(%i, %any) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %h: tensor<f32>):
    %kept = "tf.StackPushV2"(%stack, %h) : (tensor<*x!tf_type.resource>, tensor<f32>) -> tensor<*xf32>
    %new = "tf.Cos"(%h) : (tensor<f32>) -> tensor<f32>
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next, %new) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = false} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  %backward:2 = "tf.WhileRegion"(%forward#0, %flow) ({
  ^bb0(%i: tensor<i32>, %f: tensor<f32>):
    %more = "tf.Greater"(%i, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %f: tensor<f32>):
    %h = "tf.StackPopV2"(%stack) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
    %sums, %g = "tf.TensorArrayGradV3"(%array, %f) {source = "g"} : (tensor<*x!tf_type.resource>, tensor<f32>) -> (tensor<*x!tf_type.resource>, tensor<f32>)
    %added = "tf.TensorArrayWriteV3"(%sums, %zero, %h, %g) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<*xf32>, tensor<f32>) -> tensor<f32>
    %next = "tf.Sub"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next, %added) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = false} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  %sums, %g = "tf.TensorArrayGradV3"(%array, %backward#1) {source = "g"} : (tensor<*x!tf_type.resource>, tensor<f32>) -> (tensor<*x!tf_type.resource>, tensor<f32>)
  %total = "tf.TensorArrayReadV3"(%sums, %zero, %g) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<f32>) -> tensor<f32>
  return %total : tensor<f32>
}
