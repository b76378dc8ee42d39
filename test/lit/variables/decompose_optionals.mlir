// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-decompose-optionals | FileCheck %s

func.func private @declared()

// CHECK-LABEL: func @through_a_call
// CHECK: call @unwrap(%{{.*}}) : (tensor<f32>) -> tensor<f32>
func.func @through_a_call(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.OptionalFromValue"(%x) : (tensor<f32>) -> tensor<!tf_type.variant>
  %1 = call @unwrap(%0) : (tensor<!tf_type.variant>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK: func private @unwrap(%[[X:.*]]: tensor<f32>)
// CHECK-NEXT: return %[[X]]
func.func private @unwrap(%o: tensor<!tf_type.variant>) -> tensor<f32> {
  %0 = "tf.OptionalGetValue"(%o) : (tensor<!tf_type.variant>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @tested(%x: tensor<f32>) -> tensor<i1> {
  %0 = "tf.OptionalFromValue"(%x) : (tensor<f32>) -> tensor<!tf_type.variant>
  // expected-error @below {{needs more of an optional than one tensor}}
  %1 = "tf.OptionalHasValue"(%0) : (tensor<!tf_type.variant>) -> tensor<i1>
  return %1 : tensor<i1>
}

// -----

// expected-error @below {{the decomposition of optionals did not converge}}
module {
  func.func @two_types(%x: tensor<f32>, %i: tensor<i32>) {
    %0 = "tf.OptionalFromValue"(%x) : (tensor<f32>) -> tensor<!tf_type.variant>
    %1 = "tf.OptionalFromValue"(%i) : (tensor<i32>) -> tensor<!tf_type.variant>
    call @takes(%0) : (tensor<!tf_type.variant>) -> ()
    call @takes(%1) : (tensor<!tf_type.variant>) -> ()
    return
  }
  func.func private @takes(%o: tensor<!tf_type.variant>) {
    return
  }
}

// -----

// CHECK-LABEL: func private @keeps_the_type_that_is_fetched(%arg0: tensor<*xf32>)
func.func private @keeps_the_type_that_is_fetched(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tf_executor.graph {
    tf_executor.fetch %x : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

func.func @caller(%x: tensor<f32>) -> tensor<*xf32> {
  %0 = "tf.PartitionedCall"(%x) {f = @keeps_the_type_that_is_fetched} : (tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!optional = tensor<!tf_type.variant>

func.func private @fetches(%x: !optional) -> !optional {
  %0 = tf_executor.graph {
    // expected-error @below {{passes an optional on, so that cannot be decomposed}}
    tf_executor.fetch %x : !optional
  }
  return %0 : !optional
}

func.func @caller(%x: tensor<f32>) -> !optional {
  %0 = "tf.OptionalFromValue"(%x) : (tensor<f32>) -> !optional
  %1 = call @fetches(%0) : (!optional) -> !optional
  return %1 : !optional
}
