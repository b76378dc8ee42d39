// RUN: tfopt %s -tf-remove-unused-arguments | FileCheck %s

// CHECK-LABEL: func.func private @trimmed(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @trimmed(%unused: tensor<f32>, %forwarded: tensor<*xf32>, %x: tensor<f32>) -> (tensor<*xf32>, tensor<f32>) {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %forwarded, %0 : tensor<*xf32>, tensor<f32>
}

// CHECK-LABEL: func.func private @launched(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @launched(%unused: tensor<f32>) {
  return
}

// CHECK-LABEL: func.func @public(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>, %[[ARG_2:[^ ]+]]: tensor<f32>) -> (tensor<*xf32>, tensor<f32>) {
// CHECK-NEXT:  %[[CAST_0:[^ ]+]] = "tf.Cast"(%[[ARG_2]]) <{Truncate = false}> : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT:  %[[PARTITIONED_CALL_0:[^ ]+]] = "tf.PartitionedCall"(%[[ARG_1]]) <{f = @trimmed}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  "tf_device.launch_func"(%[[ARG_1]]) <{device = "CPU", func = @launched}> : (tensor<f32>) -> ()
// CHECK-NEXT:  return %[[CAST_0]], %[[PARTITIONED_CALL_0]] : tensor<*xf32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @public(%unused: tensor<f32>, %a: tensor<f32>, %b: tensor<f32>) -> (tensor<*xf32>, tensor<f32>) {
  %0:2 = "tf.PartitionedCall"(%a, %b, %a) {f = @trimmed} : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<*xf32>, tensor<f32>)
  "tf_device.launch_func"(%a) {device = "CPU", func = @launched} : (tensor<f32>) -> ()
  return %0#0, %0#1 : tensor<*xf32>, tensor<f32>
}
