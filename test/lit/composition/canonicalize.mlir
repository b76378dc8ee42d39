// RUN: tfopt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @compares_only_constants
// CHECK-COUNT-2: tfr.equal
func.func @compares_only_constants(%a: !tfr.attr, %b: !tfr.attr) -> (i1, i1) {
  %c = tfr.constant f32 -> !tfr.attr
  %0 = tfr.equal %a, %c -> i1
  %1 = tfr.equal %a, %b -> i1
  return %0, %1 : i1, i1
}

// CHECK-LABEL: func @keeps_an_empty_list_of_tensors
// CHECK-DAG: tfr.constant [] -> !tfr.attr
// CHECK-DAG: "tfr.build_list"() : () -> !tfr.tensor_list
func.func @keeps_an_empty_list_of_tensors() -> (!tfr.tensor_list, !tfr.attr) {
  %0 = "tfr.build_list"() : () -> !tfr.tensor_list
  %1 = "tfr.build_list"() : () -> !tfr.attr
  return %0, %1 : !tfr.tensor_list, !tfr.attr
}

// CHECK-LABEL: func @takes_only_items_that_exist
// CHECK: %[[BEYOND:.*]] = tfr.get_element
// CHECK-NEXT: return %arg0, %[[BEYOND]]
func.func @takes_only_items_that_exist(%x: !tfr.tensor) -> (!tfr.tensor, !tfr.tensor) {
  %zero = arith.constant 0 : index
  %list = "tfr.build_list"(%x) : (!tfr.tensor) -> !tfr.tensor_list
  %length = tfr.get_length %list -> index
  %0 = tfr.get_element %list[%zero] : (!tfr.tensor_list, index) -> !tfr.tensor
  %1 = tfr.get_element %list[%length] : (!tfr.tensor_list, index) -> !tfr.tensor
  return %0, %1 : !tfr.tensor, !tfr.tensor
}

// CHECK-LABEL: func @makes_tensors_of_strings_and_vectors
// CHECK-DAG: value = dense<"a"> : tensor<!tf_type.string>
// CHECK-DAG: value = dense<[4, 5]> : tensor<2xi32>
// CHECK-DAG: "tfr.constant_tensor"
func.func @makes_tensors_of_strings_and_vectors() -> (!tfr.tensor, tensor<2xi32>, !tfr.tensor) {
  %string = tfr.constant "a" -> !tfr.attr
  %vector = arith.constant dense<[4, 5]> : vector<2xi32>
  %mixed = tfr.constant [1, 2.0] -> !tfr.attr
  %0 = "tfr.constant_tensor"(%string) : (!tfr.attr) -> !tfr.tensor
  %1 = "tfr.constant_tensor"(%vector) : (vector<2xi32>) -> tensor<2xi32>
  %2 = "tfr.constant_tensor"(%mixed) : (!tfr.attr) -> !tfr.tensor
  return %0, %1, %2 : !tfr.tensor, tensor<2xi32>, !tfr.tensor
}

// CHECK-LABEL: func @asks_for_an_unknown_shape
// CHECK-NEXT: shape.shape_of %arg0 : tensor<?x3xf32> -> tensor<2xindex>
func.func @asks_for_an_unknown_shape(%x: tensor<?x3xf32>) -> tensor<2xindex> {
  %0 = "tfr.cast"(%x) : (tensor<?x3xf32>) -> !tfr.tensor
  %1 = tfr.get_shape %0 -> !shape.shape
  %2 = shape.to_extent_tensor %1 : !shape.shape -> tensor<2xindex>
  return %2 : tensor<2xindex>
}

// CHECK-LABEL: func @leaves_an_argument_of_unknown_type
// CHECK-NEXT: tfr.quant_raw_data
// CHECK-NEXT: tfr.quant_qparam
func.func @leaves_an_argument_of_unknown_type(%x: !tfr.tensor) -> (!tfr.tensor, !tfr.tensor) {
  %0 = tfr.quant_raw_data(%x) : (!tfr.tensor) -> !tfr.tensor
  %1:2 = tfr.quant_qparam(%x) : (!tfr.tensor) -> (!tfr.tensor, !tfr.tensor)
  return %0, %1#0 : !tfr.tensor, !tfr.tensor
}

// CHECK-LABEL: func @drops_loops_of_at_most_one_trip
// CHECK: %[[ONCE:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT: return %arg0, %[[ONCE]]
func.func @drops_loops_of_at_most_one_trip(%x: index) -> (index, index) {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %0 = scf.for %i = %three to %two step %two iter_args(%y = %x) -> index {
    scf.yield %i : index
  }
  %1 = scf.for %i = %two to %three step %two iter_args(%y = %x) -> index {
    %square = arith.muli %y, %y : index
    scf.yield %square : index
  }
  return %0, %1 : index, index
}
