// RUN: tfopt %s -tf-fold-for-inference -check-results | FileCheck %s

!rows = tensor<?x3xf32>

// CHECK-LABEL: func @shape_arithmetic
// CHECK-NEXT: %[[SHAPE:.*]] = "tf.Const"() <{value = dense<[2, 3]>
// CHECK-NEXT: "tf.Reshape"(%arg1, %[[SHAPE]]) {{.*}} -> tensor<2x3xf32>
func.func @shape_arithmetic(%x: tensor<2x3xf32>, %y: tensor<6xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%x) : (tensor<2x3xf32>) -> tensor<?xi32>
  %1 = "tf.Reshape"(%y, %0) : (tensor<6xf32>, tensor<?xi32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func @dropout_that_keeps_everything
// CHECK-NEXT: return %arg0
func.func @dropout_that_keeps_everything(%x: !rows) -> !rows {
  %keep = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Shape"(%x) : (!rows) -> tensor<2xi32>
  %1 = "tf.RandomUniform"(%0) : (tensor<2xi32>) -> !rows
  %2 = "tf.AddV2"(%keep, %1) : (tensor<f32>, !rows) -> !rows
  %3 = "tf.Floor"(%2) : (!rows) -> !rows
  %4 = "tf.RealDiv"(%x, %keep) : (!rows, tensor<f32>) -> !rows
  %5 = "tf.Mul"(%4, %3) : (!rows, !rows) -> !rows
  return %5 : !rows
}

// CHECK-LABEL: func @keeps_dropout_that_drops
// CHECK: "tf.RandomUniform"
// CHECK: "tf.SelectV2"
func.func @keeps_dropout_that_drops(%x: !rows, %zero: tensor<f32>) -> !rows {
  %rate = "tf.Const"() {value = dense<0.25> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Shape"(%x) : (!rows) -> tensor<2xi32>
  %1 = "tf.RandomUniform"(%0) : (tensor<2xi32>) -> !rows
  %2 = "tf.GreaterEqual"(%1, %rate) : (!rows, tensor<f32>) -> tensor<?x3xi1>
  %3 = "tf.SelectV2"(%2, %x, %zero) : (tensor<?x3xi1>, !rows, tensor<f32>) -> !rows
  return %3 : !rows
}

// CHECK-LABEL: func @an_index_out_of_range_takes_the_last_branch
// CHECK-NEXT: "tf.Abs"(%arg0)
// CHECK-NEXT: return
func.func @an_index_out_of_range_takes_the_last_branch(%x: !rows) -> !rows {
  %index = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.CaseRegion"(%index) ({
    "tf.Yield"(%x) : (!rows) -> ()
  }, {
    %1 = "tf.Abs"(%x) : (!rows) -> !rows
    "tf.Yield"(%1) : (!rows) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> !rows
  return %0 : !rows
}

// CHECK-LABEL: func @only_a_kept_shape_is_static
// CHECK-SAME: -> (tensor<2xf32>, tensor<?xf32>)
func.func @only_a_kept_shape_is_static(%p: tensor<i1>, %x: tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:3 = "tf.WhileRegion"(%p, %x, %x) ({
  ^bb0(%go: tensor<i1>, %a: tensor<*xf32>, %b: tensor<*xf32>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%go: tensor<i1>, %a: tensor<*xf32>, %b: tensor<*xf32>):
    %1 = "tf.LogicalNot"(%go) : (tensor<i1>) -> tensor<i1>
    %2 = "tf.Neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
    %3 = "tf.ConcatV2"(%b, %a, %axis) : (tensor<*xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
    "tf.Yield"(%1, %2, %3) : (tensor<i1>, tensor<*xf32>, tensor<*xf32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<i1>, tensor<*xf32>, tensor<*xf32>)
  return %0#1, %0#2 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func @keeps_a_large_range_and_fake_quantization
// CHECK: "tf.Range"
// CHECK: "tf.FakeQuantWithMinMaxArgs"
func.func @keeps_a_large_range_and_fake_quantization() -> (tensor<?xi32>, tensor<2xf32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %many = "tf.Const"() {value = dense<1000000> : tensor<i32>} : () -> tensor<i32>
  %w = "tf.Const"() {value = dense<[0.1, 0.7]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tf.Range"(%one, %many, %one) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  %1 = "tf.FakeQuantWithMinMaxArgs"(%w) : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<?xi32>, tensor<2xf32>
}

// CHECK-LABEL: func @a_full_mask_goes_unless_it_widens
// CHECK: %[[WIDE:.*]] = "tf.SelectV2"(%{{.*}}, %arg1,
// CHECK-NEXT: return %arg0, %[[WIDE]]
func.func @a_full_mask_goes_unless_it_widens(%x: !rows, %column: tensor<?x1xf32>) -> (!rows, !rows) {
  %all = "tf.Const"() {value = dense<true> : tensor<1x3xi1>} : () -> tensor<1x3xi1>
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.SelectV2"(%all, %x, %zero) : (tensor<1x3xi1>, !rows, tensor<f32>) -> !rows
  %1 = "tf.SelectV2"(%all, %column, %zero) : (tensor<1x3xi1>, tensor<?x1xf32>, tensor<f32>) -> !rows
  return %0, %1 : !rows, !rows
}

// CHECK-LABEL: func @zeros_of_a_known_shape
// CHECK-NEXT: %[[ZEROS:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x3xf32>
// CHECK-NEXT: %[[OPEN:.*]] = "tf.ZerosLike"(%arg1)
// CHECK-NEXT: return %[[ZEROS]], %[[OPEN]]
func.func @zeros_of_a_known_shape(%x: tensor<2x3xf32>, %y: !rows) -> (tensor<2x3xf32>, !rows) {
  %0 = "tf.ZerosLike"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tf.ZerosLike"(%y) : (!rows) -> !rows
  return %0, %1 : tensor<2x3xf32>, !rows
}
