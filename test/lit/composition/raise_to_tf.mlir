// RUN: tfopt %s -tfr-raise-to-tf -verify-diagnostics | FileCheck %s

tfr.func @tf__log_all_(!tfr.tensor_list<Ts>) attributes {Ts}
tfr.func @tf__stack_all_(!tfr.tensor_list<N, T>, !tfr.tensor<i32_>, i1 {tfr.name = "fast", tfr.default = true})
    -> (!tfr.tensor_list<N, T>, !tfr.tensor<i1_>) attributes {N, T, i1_, i32_}
tfr.func @tf__mystery_() -> !tfr.tensor<U> attributes {U}

// CHECK-LABEL: func @keeps_the_types_in_a_list_of_several
// CHECK-NEXT: "tf.LogAll"(%arg0, %arg1)
func.func @keeps_the_types_in_a_list_of_several(%x: tensor<i32>, %y: tensor<f32>) {
  %0 = "tfr.cast"(%x) : (tensor<i32>) -> !tfr.tensor
  %1 = "tfr.cast"(%y) : (tensor<f32>) -> !tfr.tensor
  %list = "tfr.build_list"(%0, %1) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor_list
  tfr.call @tf__log_all(%list) : (!tfr.tensor_list) -> ()
  return
}

// CHECK-LABEL: func @binds_keys_and_defaults
// CHECK-NEXT: %[[AXIS:.*]] = "tf.Cast"(%arg1) {{.*}} -> tensor<*xi32>
// CHECK-NEXT: %[[ALL:.*]]:3 = "tf.StackAll"(%arg0, %arg0, %[[AXIS]]) {fast = true} : {{.*}} -> (tensor<*xf32>, tensor<*xf32>, tensor<*xi1>)
// CHECK-NEXT: return %[[ALL]]#2
func.func @binds_keys_and_defaults(%x: tensor<f32>, %axis: tensor<i64>) -> tensor<*xi1> {
  %0 = "tfr.cast"(%x) : (tensor<f32>) -> !tfr.tensor
  %1 = "tfr.cast"(%axis) : (tensor<i64>) -> !tfr.tensor
  %list = "tfr.build_list"(%0, %0) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor_list
  %2:2 = tfr.call @tf__stack_all(%list, %1) : (!tfr.tensor_list, !tfr.tensor) -> (!tfr.tensor_list, !tfr.tensor)
  %3 = "tfr.cast"(%2#1) : (!tfr.tensor) -> tensor<*xi1>
  return %3 : tensor<*xi1>
}

// CHECK-LABEL: func @leaves_what_it_cannot_raise
// CHECK-COUNT-3: tfr.call
func.func @leaves_what_it_cannot_raise(%unknown: !tfr.tensor_list) {
  tfr.call @tf__log_all(%unknown) : (!tfr.tensor_list) -> ()
  tfr.call @tf__undeclared() : () -> ()
  // expected-error @below {{type U can't be resolved for the signature of the op}}
  %0 = tfr.call @tf__mystery() : () -> !tfr.tensor
  return
}
