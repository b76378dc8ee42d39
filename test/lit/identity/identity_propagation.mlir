// RUN: tfopt %s -tf-identity-propagation | FileCheck %s

// CHECK-LABEL: func @routes_around_and_erases_nothing
// CHECK-NEXT: "tf.Identity"(%arg0)
// CHECK-NEXT: "tf.IdentityN"(%arg0)
// CHECK-NEXT: return %arg0
func.func @routes_around_and_erases_nothing(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) {_XlaShardingV2 = "", device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.IdentityN"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func @keeps_the_users_of_a_sharding
// CHECK-NEXT: "tf.Identity"(%arg0)
// CHECK-NEXT: %[[SHARDED:.*]] = "tf.Identity"(%arg0) {_XlaSharding}
// CHECK-NEXT: return %[[SHARDED]]
func.func @keeps_the_users_of_a_sharding(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Identity"(%0) {_XlaSharding} : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func @keeps_a_cast_for_a_terminator
// CHECK-NEXT: %[[WIDE:.*]] = "tf.Identity"(%arg0)
// CHECK-NEXT: "tf.Identity"(%arg0)
// CHECK-NEXT: return %[[WIDE]], %arg0
func.func @keeps_a_cast_for_a_terminator(%a: tensor<2xf32>) -> (tensor<*xf32>, tensor<2xf32>) {
  %0 = "tf.Identity"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.Identity"(%0) : (tensor<*xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<*xf32>, tensor<2xf32>
}
