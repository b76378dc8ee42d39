// RUN: tfopt %s -split-input-file -tf-variables-to-arguments -check-results | FileCheck %s

// CHECK-LABEL: func @orders_them_by_name
// CHECK-SAME: %[[X:arg0]]: tensor<f32>, %[[A:arg1]]: tensor<f32> {{.*}}tfopt.variable = "a"}, %[[B:arg2]]: tensor<f32> {{.*}}tfopt.variable = "b"}) -> (tensor<f32>, tensor<f32> {tfopt.variable = "b"})
// CHECK-NEXT: %[[SUM:.*]] = "tf.AddV2"(%[[B]], %[[X]])
// CHECK-NEXT: return %[[A]], %[[SUM]]
func.func @orders_them_by_name(%x: tensor<f32>) -> tensor<f32> {
  %b = "tf.VarHandleOp"() {container = "", shared_name = "b"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %a = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignAddVariableOp"(%b, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func @lifts_a_write_out_of_a_branch
// CHECK: %[[LAST:.*]] = "tf.IfRegion"
// CHECK-NOT: VariableOp
// CHECK: return %[[LAST]]
func.func @lifts_a_write_out_of_a_branch(%p: tensor<i1>, %x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.IfRegion"(%p) ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return
}

// -----

// CHECK-LABEL: func @scatters_by_value
// CHECK: %[[LAST:.*]] = "tf.TensorScatterSub"(%arg1
// CHECK: %[[ROWS:.*]] = "tf.GatherNd"(%[[LAST]]
// CHECK: return %[[ROWS]], %[[LAST]]
func.func @scatters_by_value(%x: tensor<1xf32>) -> tensor<1xf32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<3xf32>>>
  %at = "tf.Const"() {value = dense<[[2]]> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
  "tf.ResourceScatterNdSub"(%v, %at, %x) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<1x1xi32>, tensor<1xf32>) -> ()
  %0 = "tf.ResourceGatherNd"(%v, %at) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<1x1xi32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

// CHECK-LABEL: func private @keeps_those_of_a_private_function
// CHECK-NEXT: "tf.ReadVariableOp"
func.func private @keeps_those_of_a_private_function(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}
