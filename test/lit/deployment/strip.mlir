// RUN: tfopt %s -tf-strip-for-inference | FileCheck %s

// CHECK-LABEL: func @checks_identities_and_devices
// CHECK-NEXT: %[[Y:.*]] = "tf.Relu"(%arg0) :
// CHECK-NEXT: return %[[Y]]
func.func @checks_identities_and_devices(%x: tensor<2xf32>, %ok: tensor<i1>) -> tensor<2xf32> {
  "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<2xf32>) -> ()
  %0 = "tf.CheckNumerics"(%x) {message = "x"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.StopGradient"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2:2 = "tf.IdentityN"(%ok, %1) : (tensor<i1>, tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>)
  %3 = "tf.Relu"(%2#1) {device = "/GPU:0", _class = ["loc:@x"]} : (tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK-LABEL: func @an_unneeded_loop_variable
// CHECK-NEXT: "tf.WhileRegion"(%arg0)
// CHECK-NOT: tf.Exp
// CHECK: return
func.func @an_unneeded_loop_variable(%p: tensor<i1>, %x: tensor<f32>) -> tensor<i1> {
  %0:2 = "tf.WhileRegion"(%p, %x) ({
  ^bb0(%go: tensor<i1>, %y: tensor<f32>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%go: tensor<i1>, %y: tensor<f32>):
    %1 = "tf.LogicalNot"(%go) : (tensor<i1>) -> tensor<i1>
    %2 = "tf.Exp"(%y) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1, %2) : (tensor<i1>, tensor<f32>) -> ()
  }) {is_stateless = false} : (tensor<i1>, tensor<f32>) -> (tensor<i1>, tensor<f32>)
  return %0#0 : tensor<i1>
}

// CHECK-LABEL: func @keeps_effects_and_real_casts
// CHECK-NEXT: "tf.Cast"
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.SomeCustomOp"
func.func @keeps_effects_and_real_casts(%v: tensor<!tf_type.resource<tensor<f32>>>, %n: tensor<i32>) {
  %0 = "tf.Cast"(%n) : (tensor<i32>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf.SomeCustomOp"() : () -> ()
  return
}

// CHECK-LABEL: func @a_launch_keeps_its_device
// CHECK-NEXT: "tf_device.launch"() <{device = "/CPU:0"}>
// CHECK-NEXT: "tf.Neg"(%arg0) :
func.func @a_launch_keeps_its_device(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf_device.launch"() <{device = "/CPU:0"}> ({
    %1 = "tf.Neg"(%x) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
    tf_device.return %1 : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @a_call_that_stays_gets_its_types
// CHECK-NEXT: %[[X:.*]] = "tf.Identity"(%arg0) : (tensor<*xf32>) -> tensor<4xf32>
// CHECK-NEXT: call @declared(%[[X]])
func.func @a_call_that_stays_gets_its_types(%x: tensor<*xf32>) -> tensor<f32> {
  %0 = "tf.Cast"(%x) : (tensor<*xf32>) -> tensor<4xf32>
  %1 = func.call @declared(%0) : (tensor<4xf32>) -> tensor<f32>
  return %1 : tensor<f32>
}

func.func private @declared(tensor<4xf32>) -> tensor<f32>

!seed = tensor<!tf_type.resource<tensor<i64>>>

// CHECK-LABEL: func @only_an_unneeded_keras_seed_stops_advancing
// CHECK-NOT: idle/
// CHECK: shared_name = "drawn/seed_generator_state"
// CHECK-COUNT-2: "tf.AssignVariableOp"
// CHECK-NEXT: return
func.func @only_an_unneeded_keras_seed_stops_advancing(%n: tensor<i64>) -> tensor<i64> {
  %idle = "tf.VarHandleOp"() {container = "", shared_name = "idle/seed_generator_state"} : () -> !seed
  %drawn = "tf.VarHandleOp"() {container = "", shared_name = "drawn/seed_generator_state"} : () -> !seed
  %count = "tf.VarHandleOp"() {container = "", shared_name = "count"} : () -> !seed
  %0 = "tf.ReadVariableOp"(%idle) : (!seed) -> tensor<i64>
  %1 = "tf.ReadVariableOp"(%drawn) : (!seed) -> tensor<i64>
  "tf.AssignVariableOp"(%idle, %0) : (!seed, tensor<i64>) -> ()
  "tf.AssignVariableOp"(%drawn, %n) : (!seed, tensor<i64>) -> ()
  "tf.AssignVariableOp"(%count, %n) : (!seed, tensor<i64>) -> ()
  return %1 : tensor<i64>
}

// CHECK-LABEL: func @a_launched_function_keeps_its_device
// CHECK-NEXT: "tf_device.launch_func"(%arg0) <{device = "gpu"
func.func @a_launched_function_keeps_its_device(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf_device.launch_func"(%x) <{device = "gpu", func = @launched}> : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @launched(tensor<f32>) -> tensor<f32>
