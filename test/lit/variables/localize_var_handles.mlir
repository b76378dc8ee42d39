// RUN: tfopt %s -tf-localize-var-handles | FileCheck %s

// CHECK-LABEL: func private @one_source
// CHECK-NEXT: %[[OWN:.*]] = "tf.VarHandleOp"() <{container = "c", shared_name = "v"}> {device = "/CPU:1"}
// CHECK-NEXT: "tf.ReadVariableOp"(%[[OWN]])
func.func private @one_source(%v: tensor<!tf_type.resource<tensor<f32>>>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}

func.func @calls_one_source(%unknown: tensor<!tf_type.resource<tensor<f32>>>) {
  %v = "tf.VarHandleOp"() {container = "c", shared_name = "v", device = "/CPU:1"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  call @one_source(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  return
}

// CHECK-LABEL: func private @may_be_unknown
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
func.func private @may_be_unknown(%v: tensor<!tf_type.resource<tensor<f32>>>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}

func.func @calls_may_be_unknown(%unknown: tensor<!tf_type.resource<tensor<f32>>>) {
  %v = "tf.VarHandleOp"() {container = "c", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  call @may_be_unknown(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  call @may_be_unknown(%unknown) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  return
}

// CHECK-LABEL: func private @anonymous
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
func.func private @anonymous(%v: tensor<!tf_type.resource<tensor<f32>>>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}

func.func @calls_anonymous(%unknown: tensor<!tf_type.resource<tensor<f32>>>) {
  %v = "tf.VarHandleOp"() {container = "c", shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  call @anonymous(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  return
}

// CHECK-LABEL: func @stops_at_an_identity
// CHECK: %[[COPY:.*]] = "tf.Identity"(%{{.*}}) :
// CHECK-NEXT: "tf.ReadVariableOp"(%[[COPY]]) :
func.func @stops_at_an_identity() {
  %v = "tf.VarHandleOp"() {container = "c", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %copy = "tf.Identity"(%v) {T = !tf_type.resource} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
  %0 = "tf.ReadVariableOp"(%copy) {dtype = f32} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}
