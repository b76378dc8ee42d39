// RUN: tfopt %s -sccp | FileCheck %s

// CHECK-LABEL: func.func @branches_agree(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<-3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[CONST_1:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[IF_REGION_0:[^ ]+]] = "tf.IfRegion"(%[[ARG_0]]) <{is_stateless = true}> ({
// CHECK-NEXT:    "tf.Yield"(%[[CONST_1]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }, {
// CHECK-NEXT:    "tf.Yield"(%[[CONST_1]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:  return %[[CONST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @branches_agree(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @branches_differ(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[IF_REGION_0:[^ ]+]] = "tf.IfRegion"(%[[ARG_0]]) <{is_stateless = true}> ({
// CHECK-NEXT:    "tf.Yield"(%[[CONST_0]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }, {
// CHECK-NEXT:    "tf.Yield"(%[[ARG_1]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[IF_REGION_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @branches_differ(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func private @gets_one_constant(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[CONST_1:[^ ]+]] = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  return %[[CONST_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @gets_one_constant(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.AddV2"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func private @is_also_a_branch(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[ADD_V2_0:[^ ]+]] = "tf.AddV2"(%[[ARG_0]], %[[ARG_0]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[ADD_V2_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @is_also_a_branch(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.AddV2"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @calls(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[CONST_1:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[CALL_0:[^ ]+]] = call @is_also_a_branch(%[[CONST_1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[IF_0:[^ ]+]] = "tf.If"(%[[ARG_0]], %[[CONST_1]]) <{else_branch = @is_also_a_branch, is_stateless = true, then_branch = @is_also_a_branch}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[CONST_0]], %[[CALL_0]], %[[IF_0]] : tensor<f32>, tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @calls(%p: tensor<i1>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.PartitionedCall"(%c) {f = @gets_one_constant} : (tensor<f32>) -> tensor<f32>
  %1 = func.call @is_also_a_branch(%c) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.If"(%p, %c) {then_branch = @is_also_a_branch, else_branch = @is_also_a_branch, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %0, %1, %2 : tensor<f32>, tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @ignores_an_edge_not_taken(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant 5 : i32{{$}}
// CHECK-NEXT:  %[[CONSTANT_1:[^ ]+]] = arith.constant true{{$}}
// CHECK-NEXT:  cf.cond_br %[[CONSTANT_1]], ^bb1(%[[CONSTANT_0]] : i32), ^bb1(%[[ARG_0]] : i32){{$}}
// CHECK-NEXT:  ^bb1(%[[ARG_1:[^ ]+]]: i32):  // 2 preds: ^bb0, ^bb0{{$}}
// CHECK-NEXT:  return %[[CONSTANT_0]] : i32{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ignores_an_edge_not_taken(%x: i32) -> i32 {
  %true = arith.constant true
  %c = arith.constant 5 : i32
  cf.cond_br %true, ^end(%c : i32), ^end(%x : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func private @assigns(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[CONST_0]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return %[[CONST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @assigns(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  "tf.AssignVariableOp"(%v, %c) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return %c : tensor<f32>
}

// CHECK-LABEL: func.func @keeps_a_call_with_effects(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[PARTITIONED_CALL_0:[^ ]+]] = "tf.PartitionedCall"(%[[ARG_0]]) <{f = @assigns}> : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  return %[[CONST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_call_with_effects(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %0 = "tf.PartitionedCall"(%v) {f = @assigns} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @drops_derived_attributes_of_ops_without_others(
// CHECK-NEXT:  "tf.Relu"(%arg0) {device = "d"} :
// CHECK-NEXT:  "tf.Cast"(%0) {DstT = i32, SrcT = f32} :
// CHECK-NEXT:  "tf.BesselJ0"(%0) {T = f32} :
func.func @drops_derived_attributes_of_ops_without_others(%x: tensor<f32>) {
  %0 = "tf.Relu"(%x) {T = f32, device = "d"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Cast"(%0) {DstT = i32, SrcT = f32} : (tensor<f32>) -> tensor<i32>
  %2 = "tf.BesselJ0"(%0) {T = f32} : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func private @keeps_those_in_dead_code(
// CHECK-NEXT:  "tf.Relu"(%arg0) {T = f32} :
func.func private @keeps_those_in_dead_code(%x: tensor<f32>) {
  %0 = "tf.Relu"(%x) {T = f32} : (tensor<f32>) -> tensor<f32>
  return
}
