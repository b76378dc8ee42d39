// RUN: tfopt %s -tf-to-hlo-pipeline | FileCheck %s

// A variable becomes an argument and a result, and the call is inlined.
// CHECK: func @main(%[[COUNT:arg0]]: tensor<f32>{{.*}}, %[[STEP:arg1]]: tensor<f32>)
// CHECK-NEXT: %[[SIZE:.*]] = mhlo.abs %[[STEP]]
// CHECK-NEXT: %[[SUM:.*]] = mhlo.add %[[COUNT]], %[[SIZE]]
// CHECK-NEXT: return %[[SUM]]
// CHECK-NOT: func
func.func @main(%count: tensor<!tf_type.resource<tensor<f32>>>, %step: tensor<f32>) {
  %0 = "tf.LegacyCall"(%step) {f = @size} : (tensor<f32>) -> tensor<f32>
  "tf.AssignAddVariableOp"(%count, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

func.func private @size(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
