// RUN: tfopt %s -tfr-decompose -split-input-file -verify-diagnostics | FileCheck %s

tfr.func @tf__odd_ones(%items: !tfr.tensor_list, %last: !tfr.tensor) -> !tfr.tensor {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %length = tfr.get_length %items -> index
  %0 = scf.for %i = %one to %length step %two iter_args(%sum = %last) -> !tfr.tensor {
    %item = tfr.get_element %items[%i] : (!tfr.tensor_list, index) -> !tfr.tensor
    %next = tfr.call @tf__add(%sum, %item) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
    scf.yield %next : !tfr.tensor
  }
  tfr.return %0 : !tfr.tensor
}

tfr.func @tf__neg(%x: !tfr.tensor) -> !tfr.tensor {
  tfr.return %x : !tfr.tensor
}

// CHECK-LABEL: func @makes_every_trip
// CHECK-DAG: %[[B:.*]] = "tfr.cast"(%arg1)
// CHECK-DAG: %[[C:.*]] = "tfr.cast"(%arg2)
// CHECK-DAG: %[[D:.*]] = "tfr.cast"(%arg3)
// CHECK-DAG: %[[E:.*]] = "tfr.cast"(%arg4)
// CHECK: %[[ONE:.*]] = tfr.call @tf__add(%[[E]], %[[B]])
// CHECK-NEXT: %[[TWO:.*]] = tfr.call @tf__add(%[[ONE]], %[[C]])
// CHECK-NEXT: tfr.call @tf__add(%[[TWO]], %[[D]])
func.func @makes_every_trip(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>, %d: tensor<f32>, %e: tensor<f32>) -> tensor<f32> {
  %0 = "tf.OddOnes"(%a, %b, %a, %c, %a, %d, %e)
      : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @keeps_an_op_of_the_dialect
// CHECK-NEXT: "tf.Neg"
func.func @keeps_an_op_of_the_dialect(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @keeps_an_op_with_an_undeclared_attribute
// CHECK-NEXT: "tf.OddOnes"
func.func @keeps_an_op_with_an_undeclared_attribute(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{Denied unregistered attribute was found: mode}}
  %0 = "tf.OddOnes"(%x) {mode = 1} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// expected-note @below {{it is defined here}}
tfr.func @keyed(%x: !tfr.tensor<T>) attributes {T} {
  tfr.return
}

func.func @other_keys(%x: !tfr.tensor) {
  // expected-error @below {{cannot inline @keyed: its argument #0 has the type '!tfr.tensor<T>', but is given '!tfr.tensor'}}
  tfr.call @keyed(%x) : (!tfr.tensor) -> ()
  return
}
