// RUN: tfopt %s -canonicalize=test-convergence | FileCheck %s

!t = tensor<2xf32>
!d = tensor<?xf32>
!flag = tensor<i1>
!shape = tensor<1xi32>

// CHECK-LABEL: func @only_a_true_assertion_goes
// CHECK-NEXT: %[[NO:.*]] = "tf.Const"() <{value = dense<false>
// CHECK-NEXT: "tf.Assert"(%[[NO]],
// CHECK-NEXT: return
func.func @only_a_true_assertion_goes(%x: !t) {
  %yes = "tf.Const"() {value = dense<true> : !flag} : () -> !flag
  %no = "tf.Const"() {value = dense<false> : !flag} : () -> !flag
  "tf.Assert"(%yes, %x) : (!flag, !t) -> ()
  "tf.Assert"(%no, %x) : (!flag, !t) -> ()
  return
}

// CHECK-LABEL: func @no_nan_by_the_zeros_of_the_constant
// CHECK: %[[ALL:.*]] = "tf.Const"() <{value = dense<0.0
// CHECK-NEXT: %[[DIV:.*]] = "tf.Div"(
// CHECK-NEXT: %[[MIXED:.*]] = "tf.MulNoNan"
// CHECK-NEXT: return %[[DIV]], %[[MIXED]], %[[ALL]]
func.func @no_nan_by_the_zeros_of_the_constant(%x: !t) -> (!t, !t, !t) {
  %none = "tf.Const"() {value = dense<[3.0, 5.0]> : !t} : () -> !t
  %some = "tf.Const"() {value = dense<[3.0, 0.0]> : !t} : () -> !t
  %all = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %0 = "tf.DivNoNan"(%x, %none) : (!t, !t) -> !t
  %1 = "tf.MulNoNan"(%x, %some) : (!t, !t) -> !t
  %2 = "tf.MulNoNan"(%x, %all) : (!t, !t) -> !t
  return %0, %1, %2 : !t, !t, !t
}

// CHECK-LABEL: func @shapes_known_to_broadcast
// CHECK-NEXT: "tf.Equal"({{.*}}) <{incompatible_shape_error = true}>
// CHECK-NEXT: "tf.Equal"({{.*}}) <{incompatible_shape_error = false}>
// CHECK-NEXT: "tf.NotEqual"({{.*}}) <{incompatible_shape_error = false}>
func.func @shapes_known_to_broadcast(%x: !t, %y: !d) -> (tensor<2xi1>, !flag, tensor<*xi1>) {
  %0 = "tf.Equal"(%x, %y) {incompatible_shape_error = false} : (!t, !d) -> tensor<2xi1>
  %1 = "tf.Equal"(%x, %y) {incompatible_shape_error = false} : (!t, !d) -> !flag
  %2 = "tf.NotEqual"(%x, %y) {incompatible_shape_error = false} : (!t, !d) -> tensor<*xi1>
  return %0, %1, %2 : tensor<2xi1>, !flag, tensor<*xi1>
}

// CHECK-LABEL: func @pack_of_one_static_value
// CHECK-NEXT: %[[SHAPE:.*]] = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}>
// CHECK-NEXT: "tf.Reshape"(%{{.*}}, %[[SHAPE]])
// CHECK-NEXT: "tf.Pack"
func.func @pack_of_one_static_value(%x: !t, %y: !d) -> (tensor<2x1xf32>, tensor<1x?xf32>) {
  %0 = "tf.Pack"(%x) {axis = 1} : (!t) -> tensor<2x1xf32>
  %1 = "tf.Pack"(%y) : (!d) -> tensor<1x?xf32>
  return %0, %1 : tensor<2x1xf32>, tensor<1x?xf32>
}

// CHECK-LABEL: func @shape_n_sheds_static_operands
// CHECK-NEXT: %[[TWO:.*]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}>
// CHECK-NEXT: %[[SHAPE:.*]] = "tf.Shape"(
// CHECK-NEXT: %[[BOTH:.*]]:2 = "tf.ShapeN"
// CHECK-NEXT: return %[[SHAPE]], %[[TWO]], %[[BOTH]]#1
func.func @shape_n_sheds_static_operands(%x: !t, %y: !d) -> (!shape, !shape, !shape) {
  %0:2 = "tf.ShapeN"(%y, %x) : (!d, !t) -> (!shape, !shape)
  %1:2 = "tf.ShapeN"(%y, %y) : (!d, !d) -> (!shape, !shape)
  return %0#0, %0#1, %1#1 : !shape, !shape, !shape
}

!list = tensor<!tf_type.variant<tensor<f32>>>

// CHECK-LABEL: func @list_that_is_only_indexed
// CHECK: "tf.GatherV2"
// CHECK-NEXT: "tf.TensorListFromTensor"
// CHECK-NEXT: "tf.TensorListGetItem"
func.func @list_that_is_only_indexed(%x: !t, %s: tensor<0xi32>, %i: tensor<i32>) -> (tensor<f32>, tensor<f32>, !list) {
  %a = "tf.TensorListFromTensor"(%x, %s) : (!t, tensor<0xi32>) -> !list
  %0 = "tf.TensorListGetItem"(%a, %i, %s) : (!list, tensor<i32>, tensor<0xi32>) -> tensor<f32>
  %b = "tf.TensorListFromTensor"(%x, %s) : (!t, tensor<0xi32>) -> !list
  %1 = "tf.TensorListGetItem"(%b, %i, %s) : (!list, tensor<i32>, tensor<0xi32>) -> tensor<f32>
  return %0, %1, %b : tensor<f32>, tensor<f32>, !list
}

// CHECK-LABEL: func @truth_values
// CHECK-SAME: (%[[P:[^:]*]]: tensor<i1>,
// CHECK-DAG: %[[EMPTY:.*]] = "tf.Const"() <{value = dense<"">
// CHECK-DAG: %[[YES:.*]] = "tf.Const"() <{value = dense<true>
// CHECK-DAG: %[[NO:.*]] = "tf.Const"() <{value = dense<false>
// CHECK: %[[TEXT:.*]] = "tf.NotEqual"(%{{.*}}, %[[EMPTY]])
// CHECK-NEXT: %[[UNKNOWN:.*]] = "tf.ToBool"
// CHECK-NEXT: return %[[P]], %[[TEXT]], %[[YES]], %[[NO]], %[[UNKNOWN]]
func.func @truth_values(%p: !flag, %s: tensor<!tf_type.string>, %x: !t, %e: tensor<?x0xf32>, %u: tensor<*xf32>)
    -> (!flag, !flag, !flag, !flag, !flag) {
  %0 = "tf.ToBool"(%p) : (!flag) -> !flag
  %1 = "tf.ToBool"(%s) : (tensor<!tf_type.string>) -> !flag
  %2 = "tf.ToBool"(%x) : (!t) -> !flag
  %3 = "tf.ToBool"(%e) : (tensor<?x0xf32>) -> !flag
  %4 = "tf.ToBool"(%u) : (tensor<*xf32>) -> !flag
  return %0, %1, %2, %3, %4 : !flag, !flag, !flag, !flag, !flag
}
