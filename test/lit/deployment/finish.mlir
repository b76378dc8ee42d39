// RUN: tfopt %s -split-input-file -tf-finish-for-inference 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=SAID --implicit-check-not=warning: < %t

// CHECK: func @main(%arg0: tensor<f32>, %arg1: tensor<i1>)
// CHECK-SAME: inputs = "x,flip"
func.func @main(%x: tensor<f32>, %labels: tensor<i32>, %flip: tensor<i1>) -> (tensor<f32>, tensor<i1>)
    attributes {tf.entry_function = {inputs = "x,labels,flip", outputs = "y,z"}} {
  return %x, %flip : tensor<f32>, tensor<i1>
}

// -----

// SAID: finish.mlir:{{[0-9]+:[0-9]+}}: warning: 'is_training' looks like a training switch; pin it with -tf-input-values=is_training=false
// SAID: warning: 'keep_prob' looks like a training switch; pin it with -tf-input-values=keep_prob=1.0
func.func @main(%shape: tensor<1xi32>, %training: tensor<i1>, %keep: tensor<f32>) -> (tensor<i1>, tensor<?xi1>)
    attributes {tf.entry_function = {inputs = "shape,is_training,keep_prob", outputs = "y,z"}} {
  %0 = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<?xf32>
  %1 = "tf.Less"(%0, %keep) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  return %training, %1 : tensor<i1>, tensor<?xi1>
}

// -----

// SAID: finish.mlir:{{[0-9]+:[0-9]+}}: warning: the result needs ops that a standard runtime lacks: SomeCustomOp
func.func @main() {
  "tf.SomeCustomOp"() : () -> ()
  return
}

// -----

// SAID: finish.mlir:{{[0-9]+:[0-9]+}}: warning: TensorFlow 1 control flow stays, and its graph is not simplified: some reason
module attributes {tfopt.keeps_v1_flow = "some reason"} {
}

// -----

// SAID: {{^}}tfopt: warning: the result needs ops that a standard runtime lacks: Unplaced
func.func @has_no_place() {
  "tf.Unplaced"() : () -> () loc(unknown)
  return
}
