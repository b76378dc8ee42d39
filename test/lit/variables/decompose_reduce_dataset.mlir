// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-decompose-reduce-dataset | FileCheck %s

// CHECK-LABEL: func @only_if_compiled
// CHECK: "tf.MakeIterator"
// CHECK: %[[LOOP:.*]]:2 = "tf.WhileRegion"
// CHECK: "tf.IteratorGetNextAsOptional"
// CHECK: call @step({{.*}}) {_xla_compile_device_type = "TPU"}
// CHECK: %[[KEPT:.*]] = "tf.ReduceDataset"
// CHECK-NEXT: return %[[LOOP]]#1, %[[KEPT]]
func.func @only_if_compiled(%d: tensor<!tf_type.variant>, %x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.ReduceDataset"(%d, %x) {f = @step, Tstate = [f32], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [f32], _xla_compile_device_type = "TPU"} : (tensor<!tf_type.variant>, tensor<f32>) -> tensor<f32>
  %1 = "tf.ReduceDataset"(%d, %x) {f = @step, Tstate = [f32], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [f32]} : (tensor<!tf_type.variant>, tensor<f32>) -> tensor<f32>
  return %0, %1 : tensor<f32>, tensor<f32>
}

func.func private @step(tensor<f32>, tensor<i32>) -> tensor<f32>

// -----

func.func @no_function(%d: tensor<!tf_type.variant>, %x: tensor<f32>) {
  // expected-error @below {{refers to an undefined function: @missing}}
  %0 = "tf.ReduceDataset"(%d, %x) {f = @missing, Tstate = [f32], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [f32], _xla_compile_device_type = "TPU"} : (tensor<!tf_type.variant>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @no_element(%d: tensor<!tf_type.variant>, %x: tensor<f32>) {
  // expected-error @below {{does not fit the signature of its function}}
  %0 = "tf.ReduceDataset"(%d, %x) {f = @step, Tstate = [f32], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [f32], _xla_compile_device_type = "TPU"} : (tensor<!tf_type.variant>, tensor<f32>) -> tensor<f32>
  return
}

func.func private @step(tensor<f32>) -> tensor<f32>

// -----

// expected-error @below {{Expecting a single block function}}
func.func @two_blocks() {
  cf.br ^next
^next:
  return
}
