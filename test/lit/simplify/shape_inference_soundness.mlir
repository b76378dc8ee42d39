// RUN: tfopt %s -split-input-file -tf-shape-inference | FileCheck %s
// RUN: tfopt %s -split-input-file -tf-shape-inference -tf-opt-quirks | FileCheck %s --check-prefix=QUIRK

// No run may contradict an inferred shape.

!u = tensor<*xf32>
!list = tensor<!tf_type.variant>
!pairs = tensor<!tf_type.variant<tensor<2xf32>>>
module attributes {tf.versions = {producer = 2474 : i32}} {
  // CHECK-LABEL: func @loop_without_a_trip
  // CHECK-SAME: -> (tensor<?xf32>, tensor<2xf32>)
  func.func @loop_without_a_trip(%x: tensor<3xf32>, %y: tensor<2xf32>) -> (!u, !u) {
    %0:2 = "tf.While"(%x, %y) {cond = @goes_on, body = @gives_pairs, is_stateless = false, shape_invariant} : (tensor<3xf32>, tensor<2xf32>) -> (!u, !u)
    return %0#0, %0#1 : !u, !u
  }
  func.func private @goes_on(%x: !u, %y: !u) -> tensor<i1> {
    %0 = "tf.Decide"() : () -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @gives_pairs(%x: !u, %y: !u) -> (tensor<2xf32>, tensor<2xf32>) {
    %0 = "tf.Const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32>
    return %0, %0 : tensor<2xf32>, tensor<2xf32>
  }

  // CHECK-LABEL: func @region_loop_without_a_trip
  // CHECK-SAME: -> tensor<?x4xf32>
  func.func @region_loop_without_a_trip(%p: tensor<i1>, %x: tensor<3x4xf32>, %y: tensor<2x4xf32>) -> !u {
    %0 = "tf.WhileRegion"(%x) ({
    ^bb0(%a: !u):
      "tf.Yield"(%p) : (tensor<i1>) -> ()
    }, {
    ^bb0(%a: !u):
      "tf.Yield"(%y) : (tensor<2x4xf32>) -> ()
    }) {is_stateless = false, shape_invariant} : (tensor<3x4xf32>) -> !u
    return %0 : !u
  }

  // The first list is only updated. The second gives way to one that may hold anything.
  // CHECK-LABEL: func @loop_that_replaces_a_list
  // CHECK-SAME: -> (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<!tf_type.variant>)
  func.func @loop_that_replaces_a_list(%p: tensor<i1>, %l: !pairs, %other: !list, %x: !u) -> (!list, !list) {
    %0:2 = "tf.WhileRegion"(%l, %l) ({
    ^bb0(%a: !list, %b: !list):
      "tf.Yield"(%p) : (tensor<i1>) -> ()
    }, {
    ^bb0(%a: !list, %b: !list):
      %1 = "tf.TensorListPushBack"(%a, %x) : (!list, !u) -> !list
      "tf.Yield"(%1, %other) : (!list, !list) -> ()
    }) {is_stateless = false} : (!pairs, !pairs) -> (!list, !list)
    return %0#0, %0#1 : !list, !list
  }

  // An item that was never written is zeros of the `element_shape`.
  // CHECK-LABEL: func @unwritten_item
  // CHECK-SAME: -> (tensor<?xf32>, tensor<2xf32>)
  func.func @unwritten_item(%sizes: tensor<1xi32>, %i: tensor<i32>, %j: tensor<i32>, %x: tensor<2xf32>) -> (!u, !u) {
    %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
    %0 = "tf.TensorListReserve"(%any, %i) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<!u>>
    %1 = "tf.TensorListSetItem"(%0, %j, %x) : (tensor<!tf_type.variant<!u>>, tensor<i32>, tensor<2xf32>) -> !list
    %2 = "tf.TensorListGetItem"(%1, %i, %sizes) : (!list, tensor<i32>, tensor<1xi32>) -> !u
    %3 = "tf.TensorListReserve"(%any, %i) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<!u>>
    %4 = "tf.TensorListSetItem"(%3, %j, %x) : (tensor<!tf_type.variant<!u>>, tensor<i32>, tensor<2xf32>) -> !list
    %5 = "tf.TensorListGetItem"(%4, %i, %any) : (!list, tensor<i32>, tensor<i32>) -> !u
    return %2, %5 : !u, !u
  }

  // CHECK-LABEL: func @variable_of_any_shape
  // CHECK-SAME: -> tensor<*xf32>
  // QUIRK-LABEL: func @variable_of_any_shape
  // QUIRK-SAME: -> tensor<3xf32>
  func.func @variable_of_any_shape(%x: tensor<3xf32>) -> !u {
    %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<!u>>
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<!u>>) -> !u
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<!u>>, tensor<3xf32>) -> ()
    return %0 : !u
  }

  // CHECK-LABEL: func @checkpoint
  // CHECK-SAME: -> tensor<*xf32>
  func.func @checkpoint(%v: tensor<!tf_type.resource<tensor<3xf32>>>, %path: tensor<!tf_type.string>, %names: tensor<1x!tf_type.string>) -> !u {
    %0 = "tf.RestoreV2"(%path, %names, %names) : (tensor<!tf_type.string>, tensor<1x!tf_type.string>, tensor<1x!tf_type.string>) -> !u
    "tf.AssignVariableOp"(%v, %0) : (tensor<!tf_type.resource<tensor<3xf32>>>, !u) -> ()
    return %0 : !u
  }

  // CHECK-LABEL: func @validated_reference
  // CHECK-SAME: -> tensor<2xf32>
  func.func @validated_reference() -> !u {
    %v = "tf.VariableV2"() {container = "", shared_name = "r", shape = #tf_type.shape<2>} : () -> tensor<*x!tf_type.f32ref>
    %0 = "tf.Identity"(%v) : (tensor<*x!tf_type.f32ref>) -> !u
    return %0 : !u
  }

  // CHECK-LABEL: func @public_callee(%arg0: tensor<?xf32>, %arg1: tensor<1xi32>) -> tensor<?xf32>
  // QUIRK-LABEL: func @public_callee(%arg0: tensor<2xf32>, %arg1: tensor<1xi32>) -> tensor<5xf32>
  func.func @public_callee(%x: tensor<?xf32>, %sizes: tensor<1xi32>) -> !u {
    %0 = "tf.RandomUniform"(%sizes) : (tensor<1xi32>) -> !u
    return %0 : !u
  }
  func.func @its_only_caller(%x: tensor<2xf32>) -> !u {
    %sizes = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %0 = "tf.PartitionedCall"(%x, %sizes) {config = "", config_proto = "", executor_type = "", f = @public_callee} : (tensor<2xf32>, tensor<1xi32>) -> !u
    return %0 : !u
  }

  // CHECK-LABEL: func private @body_and_callee(%arg0: tensor<*xf32>)
  func.func private @body_and_callee(%x: !u) -> !u {
    %0 = "tf.Grow"(%x) : (!u) -> !u
    return %0 : !u
  }
  func.func private @decides(%x: !u) -> tensor<i1> {
    %0 = "tf.Decide"() : () -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func @loop_then_call(%x: tensor<2xf32>) -> (!u, !u) {
    %0 = "tf.While"(%x) {cond = @decides, body = @body_and_callee, is_stateless = false, shape_invariant} : (tensor<2xf32>) -> !u
    %1 = "tf.PartitionedCall"(%x) {config = "", config_proto = "", executor_type = "", f = @body_and_callee} : (tensor<2xf32>) -> !u
    return %0, %1 : !u, !u
  }

  // CHECK-LABEL: func @one_row_of_labels
  // CHECK-SAME: -> (tensor<?xf32>, tensor<?x3xf32>)
  func.func @one_row_of_labels(%logits: tensor<?x3xf32>, %labels: tensor<1x3xf32>) -> (!u, !u) {
    %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%logits, %labels) : (tensor<?x3xf32>, tensor<1x3xf32>) -> (!u, !u)
    return %0#0, %0#1 : !u, !u
  }

  // CHECK-LABEL: func @batch_dims_from_the_end
  // CHECK-SAME: -> tensor<?x?x?xf32>
  func.func @batch_dims_from_the_end(%x: tensor<3x2x5xf32>, %i: tensor<3x4xi32>, %axis: tensor<i32>) -> !u {
    %0 = "tf.GatherV2"(%x, %i, %axis) {batch_dims = -1 : i64} : (tensor<3x2x5xf32>, tensor<3x4xi32>, tensor<i32>) -> !u
    return %0 : !u
  }

  // CHECK-LABEL: func @returned_cast_still_truncates
  // CHECK-NEXT: "tf.Cast"(%arg0) <{Truncate = true}> : (tensor<2xf32>) -> tensor<2xf16>
  func.func @returned_cast_still_truncates(%x: tensor<2xf32>) -> tensor<*xf16> {
    %0 = "tf.Cast"(%x) {Truncate = true} : (tensor<2xf32>) -> tensor<*xf16>
    return %0 : tensor<*xf16>
  }

  // In float64 the same bounds would give four elements.
  // CHECK-LABEL: func @float_range
  // CHECK-SAME: -> tensor<3xf32>
  func.func @float_range() -> !u {
    %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
    %1 = "tf.Const"() {value = dense<0.3> : tensor<f32>} : () -> tensor<f32>
    %2 = "tf.Const"() {value = dense<0.1> : tensor<f32>} : () -> tensor<f32>
    %3 = "tf.Range"(%0, %1, %2) : (tensor<f32>, tensor<f32>, tensor<f32>) -> !u
    return %3 : !u
  }

  // CHECK-LABEL: func @merged_summaries_are_one_string
  // CHECK-SAME: -> tensor<*x!tf_type.string>
  func.func @merged_summaries_are_one_string(%x: tensor<2x!tf_type.string>) -> tensor<*x!tf_type.string> {
    %0 = "tf.MergeSummary"(%x) : (tensor<2x!tf_type.string>) -> tensor<*x!tf_type.string>
    return %0 : tensor<*x!tf_type.string>
  }
}

// -----

!ref = tensor<*x!tf_type.f32ref>
module attributes {tf.versions = {producer = 2474 : i32}} {
  // CHECK-LABEL: func @unvalidated_reference
  // CHECK-SAME: -> tensor<*xf32>
  func.func @unvalidated_reference(%x: tensor<5xf32>) -> tensor<*xf32> {
    %v = "tf.VariableV2"() {container = "", shared_name = "r", shape = #tf_type.shape<2>} : () -> !ref
    %0 = "tf.Assign"(%v, %x) {use_locking = true, validate_shape = false} : (!ref, tensor<5xf32>) -> !ref
    %1 = "tf.Identity"(%v) : (!ref) -> tensor<*xf32>
    return %1 : tensor<*xf32>
  }
}

// -----

// A model's loop may change shapes without saying so.
module attributes {tf.versions = {producer = 2474 : i32}, tfopt.graph = {}} {
  // CHECK-LABEL: func @loop_of_a_model
  // CHECK-SAME: -> tensor<*xf32>
  func.func @loop_of_a_model(%p: tensor<i1>, %x: tensor<3xf32>) -> tensor<*xf32> {
    %0 = "tf.WhileRegion"(%x) ({
    ^bb0(%a: tensor<*xf32>):
      "tf.Yield"(%p) : (tensor<i1>) -> ()
    }, {
    ^bb0(%a: tensor<*xf32>):
      %1 = "tf.Grow"(%a) : (tensor<*xf32>) -> tensor<*xf32>
      "tf.Yield"(%1) : (tensor<*xf32>) -> ()
    }) {is_stateless = false} : (tensor<3xf32>) -> tensor<*xf32>
    return %0 : tensor<*xf32>
  }
}
