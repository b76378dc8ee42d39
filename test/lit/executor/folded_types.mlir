// RUN: tfopt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @an_island_keeps_its_type
// CHECK: tf_executor.island(%{{.*}}) {
// CHECK-NEXT: %[[Y:.*]] = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: tf_executor.yield %[[Y]] : tensor<*xf32>
func.func @an_island_keeps_its_type(%x: tensor<2xf32>, %p: tensor<i1>) -> tensor<*xf32> {
  %r = tf_executor.graph {
    %checked = tf_executor.island wraps "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
    %y, %c0 = tf_executor.island(%checked) {
      %a = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
      %b = "tf.Neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
      tf_executor.yield %b : tensor<*xf32>
    }
    tf_executor.fetch %y : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// CHECK-LABEL: func @a_function_keeps_its_type
// CHECK-NEXT: %[[Y:.*]] = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: return %[[Y]]
func.func @a_function_keeps_its_type(%x: tensor<2xf32>) -> tensor<*xf32> {
  %a = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %b = "tf.Neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}
