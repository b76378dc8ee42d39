// RUN: tfopt %s -tf-fold-for-inference -check-results | FileCheck %s

// CHECK-LABEL: @clipped(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<3xf32>
func.func @clipped(%x: tensor<10xf32>, %any: tensor<i32>) -> tensor<?xf32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %low = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %high = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %below = "tf.Minimum"(%any, %high) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %i = "tf.Maximum"(%below, %low) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %j = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %begin = "tf.Pack"(%i) : (tensor<i32>) -> tensor<1xi32>
  %end = "tf.Pack"(%j) : (tensor<i32>) -> tensor<1xi32>
  %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %part : tensor<?xf32>
}

// CHECK-LABEL: @may_pass_the_end(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<?xf32>
func.func @may_pass_the_end(%x: tensor<10xf32>, %any: tensor<i32>) -> tensor<?xf32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %low = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %high = "tf.Const"() {value = dense<8> : tensor<i32>} : () -> tensor<i32>
  %below = "tf.Minimum"(%any, %high) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %i = "tf.Maximum"(%below, %low) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %j = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %begin = "tf.Pack"(%i) : (tensor<i32>) -> tensor<1xi32>
  %end = "tf.Pack"(%j) : (tensor<i32>) -> tensor<1xi32>
  %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %part : tensor<?xf32>
}

// CHECK-LABEL: @from_the_end(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<3xf32>
func.func @from_the_end(%x: tensor<10xf32>, %any: tensor<i32>) -> tensor<?xf32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %low = "tf.Const"() {value = dense<-10> : tensor<i32>} : () -> tensor<i32>
  %high = "tf.Const"() {value = dense<-4> : tensor<i32>} : () -> tensor<i32>
  %below = "tf.Minimum"(%any, %high) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %i = "tf.Maximum"(%below, %low) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %j = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %begin = "tf.Pack"(%i) : (tensor<i32>) -> tensor<1xi32>
  %end = "tf.Pack"(%j) : (tensor<i32>) -> tensor<1xi32>
  %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %part : tensor<?xf32>
}

// CHECK-LABEL: @may_end_at_zero(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<?xf32>
func.func @may_end_at_zero(%x: tensor<10xf32>, %any: tensor<i32>) -> tensor<?xf32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %low = "tf.Const"() {value = dense<-10> : tensor<i32>} : () -> tensor<i32>
  %high = "tf.Const"() {value = dense<-3> : tensor<i32>} : () -> tensor<i32>
  %below = "tf.Minimum"(%any, %high) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %i = "tf.Maximum"(%below, %low) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %j = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %begin = "tf.Pack"(%i) : (tensor<i32>) -> tensor<1xi32>
  %end = "tf.Pack"(%j) : (tensor<i32>) -> tensor<1xi32>
  %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %part : tensor<?xf32>
}

// CHECK-LABEL: @remainder(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<3xf32>
func.func @remainder(%x: tensor<10xf32>, %any: tensor<i32>) -> tensor<?xf32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %eight = "tf.Const"() {value = dense<8> : tensor<i32>} : () -> tensor<i32>
  %i = "tf.FloorMod"(%any, %eight) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %j = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %begin = "tf.Pack"(%i) : (tensor<i32>) -> tensor<1xi32>
  %end = "tf.Pack"(%j) : (tensor<i32>) -> tensor<1xi32>
  %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %part : tensor<?xf32>
}

// CHECK-LABEL: @unbounded(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<?xf32>
func.func @unbounded(%x: tensor<10xf32>, %any: tensor<i32>) -> tensor<?xf32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %i = "tf.Sub"(%any, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %j = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %begin = "tf.Pack"(%i) : (tensor<i32>) -> tensor<1xi32>
  %end = "tf.Pack"(%j) : (tensor<i32>) -> tensor<1xi32>
  %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %part : tensor<?xf32>
}

// CHECK-LABEL: @counted(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<3xf32>
func.func @counted(%x: tensor<10xf32>, %first: tensor<f32>) -> tensor<f32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %limit = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.WhileRegion"(%zero, %first) ({
  ^bb0(%i: tensor<i32>, %total: tensor<f32>):
    %more = "tf.Less"(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %total: tensor<f32>):
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %from = "tf.Mul"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %to = "tf.Mul"(%next, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %begin = "tf.Pack"(%from) : (tensor<i32>) -> tensor<1xi32>
    %end = "tf.Pack"(%to) : (tensor<i32>) -> tensor<1xi32>
    %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %sum = "tf.Sum"(%part, %zero) : (tensor<?xf32>, tensor<i32>) -> tensor<f32>
    %new = "tf.AddV2"(%total, %sum) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%next, %new) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  return %r#1 : tensor<f32>
}

// CHECK-LABEL: @last_block_is_short(
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<?xf32>
func.func @last_block_is_short(%x: tensor<10xf32>, %first: tensor<f32>) -> tensor<f32> {
  %step = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %limit = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.WhileRegion"(%zero, %first) ({
  ^bb0(%i: tensor<i32>, %total: tensor<f32>):
    %more = "tf.Less"(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %total: tensor<f32>):
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %from = "tf.Mul"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %to = "tf.Mul"(%next, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %begin = "tf.Pack"(%from) : (tensor<i32>) -> tensor<1xi32>
    %end = "tf.Pack"(%to) : (tensor<i32>) -> tensor<1xi32>
    %part = "tf.StridedSlice"(%x, %begin, %end, %step) : (tensor<10xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %sum = "tf.Sum"(%part, %zero) : (tensor<?xf32>, tensor<i32>) -> tensor<f32>
    %new = "tf.AddV2"(%total, %sum) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%next, %new) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  return %r#1 : tensor<f32>
}
