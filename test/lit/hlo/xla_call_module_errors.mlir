// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-xla-callmodule-op-to-stablehlo-pass

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{holds its module as MLIR bytecode, which tfopt does not read}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, module = "ML\EFR"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{holds a module that is not valid}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, module = "func.func"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{holds a module with no function 'main' of one block}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, module = ""}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{holds a 'main' that takes 0 values and gives 0, unlike the op}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, module = "func.func @main() { return }"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{does not fit its operands: Dimension 0}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, module = "func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> { return %x : tensor<3xf32> }"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{has calls that never end}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, module = "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> { %0 = call @main(%x) : (tensor<2xf32>) -> tensor<2xf32> return %0 : tensor<2xf32> }"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@below {{several platforms, none of them the CPU}}
  %0 = "tf.XlaCallModule"(%x) <{Sout = [], version = 9, platforms = ["TPU", "CUDA"], module = "func.func @main(%p: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> { return %x : tensor<2xf32> }"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
