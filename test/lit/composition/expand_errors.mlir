// RUN: tfopt %s -split-input-file -tfr-expand -verify-diagnostics

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{@tf__op calls itself without end}}
  %y = tfr.call @tf__op(%x) : (!tfr.tensor) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{is no op of TensorFlow's, and the library has neither it nor @tf__negg_; did you mean 'tf__neg'?}}
  %y = tfr.call @tf__negg(%x) : (!tfr.tensor) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  %a = arith.constant 0.25 : f32
  // expected-error @below {{it is given 'alpha' twice}}
  %y = tfr.call @tf__leaky_relu(%x, %a) {alpha = 0.5 : f32} : (!tfr.tensor, f32) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{its attribute 'alpha' is given a tensor}}
  %y = tfr.call @tf__leaky_relu(%x, %x) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{its attribute 'data_format' must be one of NHWC, NCHW}}
  %y = tfr.call @tf__bias_add(%x, %x) {data_format = "NWC"} : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{its operand #0 must be a '!tfr.tensor_list}}
  %y = tfr.call @tf__add_n(%x) : (!tfr.tensor) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%l: !tfr.tensor_list) -> !tfr.tensor {
  // expected-error @below {{its operand #0 must be a '!tfr.tensor}}
  %y = tfr.call @tf__neg(%l) : (!tfr.tensor_list) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{cannot make a tf.Neg: it gives}}
  %y = tfr.call @tf__neg(%x) : (!tfr.tensor) -> !tfr.tensor_list
  tfr.return %x : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__kernel_(!tfr.tensor) -> !tfr.tensor_list
tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{do not say which tensors that holds}}
  %y = tfr.call @tf__kernel(%x) : (!tfr.tensor) -> !tfr.tensor_list
  tfr.return %x : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @narrow(%x: !tfr.tensor, %n: i8 {tfr.name = "n"}) -> !tfr.tensor {
  tfr.return %x : !tfr.tensor
}
tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  %n = arith.constant 300 : i64
  // expected-error @below {{@narrow takes 'n' as a 'i8', which cannot hold 300}}
  %y = tfr.call @narrow(%x, %n) : (!tfr.tensor, i64) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{a 'tensor<2xf32>' cannot be cast to 'tensor<3xf32>'}}
  %t = "tfr.cast"(%x) : (!tfr.tensor) -> tensor<3xf32>
  %n = "tf.Neg"(%t) : (tensor<3xf32>) -> tensor<3xf32>
  %y = "tfr.cast"(%n) : (tensor<3xf32>) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  %type = tfr.constant f32 -> !tfr.attr
  // expected-error @below {{no tensor can be made of f32}}
  %y = "tfr.constant_tensor"(%type) : (!tfr.attr) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor_list {
  %n = tfr.constant "a" -> !tfr.attr
  // expected-error @below {{a list of tensors may hold nothing but tensors}}
  %y = "tfr.build_list"(%n) : (!tfr.attr) -> !tfr.tensor_list
  tfr.return %y : !tfr.tensor_list
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error @below {{'tfr.quant_qparam' cannot be worked out from the op's attributes and types}}
  %y:2 = tfr.quant_qparam(%x) : (!tfr.tensor) -> (!tfr.tensor, !tfr.tensor)
  tfr.return %y#0 : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  // expected-error @below {{the step must be positive}}
  %y = scf.for %i = %zero to %two step %zero iter_args(%v = %x) -> !tfr.tensor {
    %n = tfr.call @tf__neg(%v) : (!tfr.tensor) -> !tfr.tensor
    scf.yield %n : !tfr.tensor
  }
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  %no = arith.constant false
  // expected-error @below {{no such mode}}
  cf.assert %no, "no such mode"
  tfr.return %x : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

tfr.func @tf__op(%l: !tfr.tensor_list) -> !tfr.tensor {
  %two = arith.constant 2 : index
  // expected-error @below {{the index 2 is out of range for a list of 1 tensor}}
  %y = tfr.get_element %l[%two] : (!tfr.tensor_list, index) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-note @below {{while expanding this op}}
  %0 = "tf.Op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
