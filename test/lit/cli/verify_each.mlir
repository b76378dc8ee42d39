// RUN: not tfopt %s -tf-tensor-device-copy 2>&1 | FileCheck %s --check-prefix=ON
// RUN: tfopt %s -tf-tensor-device-copy -verify-each=false | FileCheck %s --check-prefix=OFF

// Every function gets its turn, even after one has failed.
// ON: error: type of return operand 0 {{.*}} @first
// ON: error: type of return operand 0 {{.*}} @second

// Only the generic form can show invalid IR.
// OFF: "func.return"(%arg{{[0-9]}}) : (tensor<2xf32>) -> ()

func.func @first(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Identity"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @second(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Identity"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
