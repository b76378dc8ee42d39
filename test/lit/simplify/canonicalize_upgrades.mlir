// RUN: tfopt %s -canonicalize=test-convergence | FileCheck %s

!m = tensor<2x2xf32>
!v = tensor<2xf32>
!s = tensor<f32>
!i = tensor<i32>
!text = tensor<!tf_type.string>

// CHECK-LABEL: func @add_but_not_of_strings
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.Add"(
func.func @add_but_not_of_strings(%x: !m, %t: !text) -> (!m, !text) {
  %0 = "tf.Add"(%x, %x) : (!m, !m) -> !m
  %1 = "tf.Add"(%t, %t) : (!text, !text) -> !text
  return %0, %1 : !m, !text
}

// CHECK-LABEL: func @batch_matmuls
// CHECK-NEXT: "tf.MatMul"({{.*}}) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}>
// CHECK-NEXT: "tf.BatchMatMul"(
func.func @batch_matmuls(%x: !m, %y: tensor<?x2xf32>) -> (!m, tensor<?x2xf32>) {
  %0 = "tf.BatchMatMul"(%x, %x) {adj_y = true} : (!m, !m) -> !m
  %1 = "tf.BatchMatMul"(%y, %x) : (tensor<?x2xf32>, !m) -> tensor<?x2xf32>
  return %0, %1 : !m, tensor<?x2xf32>
}

// CHECK-LABEL: func @batch_to_space_needs_ranks
// CHECK-NEXT: %[[BLOCK:.*]] = "tf.Const"() <{value = dense<3> : tensor<2xi64>}>
// CHECK-NEXT: "tf.BatchToSpaceND"(%{{.*}}, %[[BLOCK]], %{{.*}})
// CHECK-NEXT: "tf.BatchToSpace"(
func.func @batch_to_space_needs_ranks(%x: tensor<?x?x?x?xf32>, %crops: tensor<2x2xi32>) -> tensor<*xf32> {
  %0 = "tf.BatchToSpace"(%x, %crops) {block_size = 3} : (tensor<?x?x?x?xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  %1 = "tf.BatchToSpace"(%0, %crops) {block_size = 3} : (tensor<*xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func @operands_move_or_are_added
// CHECK-SAME: (%[[X:.*]]: tensor<2x2xf32>, %[[I:.*]]: tensor<i32>)
// CHECK-NEXT: %[[PAD:.*]] = "tf.Const"() <{value = dense<0.0
// CHECK-NEXT: %[[MINUS:.*]] = "tf.Const"() <{value = dense<-1>
// CHECK-NEXT: %[[ZERO:.*]] = "tf.Const"() <{value = dense<0>
// CHECK-NEXT: %[[ROW:.*]] = "tf.GatherV2"(%[[X]], %[[I]], %[[ZERO]]) <{batch_dims = 0 : i64}> :
// CHECK-NEXT: %[[D:.*]] = "tf.MatrixDiagV3"(%[[ROW]], %[[ZERO]], %[[MINUS]], %[[MINUS]], %[[PAD]]) <{align = "RIGHT_LEFT"}>
// CHECK-NEXT: %[[S:.*]] = "tf.MatrixSetDiagV3"(%[[D]], %[[ROW]], %[[ZERO]]) <{align = "RIGHT_LEFT"}>
// CHECK-NEXT: "tf.ConcatV2"(%[[X]], %[[S]], %[[I]])
func.func @operands_move_or_are_added(%x: !m, %i: !i) -> tensor<*xf32> {
  %0 = "tf.Gather"(%x, %i) {validate_indices = false} : (!m, !i) -> !v
  %1 = "tf.MatrixDiag"(%0) : (!v) -> !m
  %2 = "tf.MatrixSetDiag"(%1, %0) : (!m, !v) -> !m
  %3 = "tf.Concat"(%i, %x, %2) : (!i, !m, !m) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// CHECK-LABEL: func @defaults_are_written_out
// CHECK-NEXT: "tf.BiasAdd"({{.*}}) <{data_format = "NHWC"}>
// CHECK-NEXT: "tf.MatrixSetDiagV3"({{.*}}) <{align = "LEFT_LEFT"}>
// CHECK-NEXT: "tf.QuantizeAndDequantizeV2"
// CHECK-NEXT: "tf.VariableV2"() <{container = "", shape = #tf_type.shape<2>, shared_name = "w"}>
func.func @defaults_are_written_out(%x: !m, %v: !v, %s: !s, %k: !i) -> (!m, tensor<2x!tf_type.f32ref>) {
  %0 = "tf.BiasAddV1"(%x, %v) : (!m, !v) -> !m
  %1 = "tf.MatrixSetDiagV2"(%0, %v, %k) : (!m, !v, !i) -> !m
  %2 = "tf.QuantizeAndDequantizeV2"(%1, %s, %s) {num_bits = 4} : (!m, !s, !s) -> !m
  %3 = "tf.Variable"() {shape = #tf_type.shape<2>, shared_name = "w"} : () -> tensor<2x!tf_type.f32ref>
  return %2, %3 : !m, tensor<2x!tf_type.f32ref>
}

!table = tensor<*x!tf_type.stringref>

// CHECK-LABEL: func @each_user_gets_a_table
// CHECK-NEXT: %[[A:.*]] = "tf.HashTableV2"() <{{.*}}shared_name = "words"{{.*}}> {device = "user"} :
// CHECK-NEXT: "tf.InitializeTableFromTextFileV2"(%[[A]], %{{.*}}) <{delimiter = "\09", key_index = -2
// CHECK-NEXT: %[[B:.*]] = "tf.HashTableV2"
// CHECK-NEXT: "tf.LookupTableSizeV2"(%[[B]])
// CHECK-NEXT: "tf.LookupTableSize"(
func.func @each_user_gets_a_table(%file: !text, %other: !table) -> (tensor<i64>, tensor<i64>) {
  %t = "tf.HashTable"() {shared_name = "words", key_dtype = !tf_type.string, value_dtype = i64, device = "user"} : () -> !table
  "tf.InitializeTableFromTextFile"(%t, %file) {key_index = -2, value_index = -1, device = "user"} : (!table, !text) -> ()
  %0 = "tf.LookupTableSize"(%t) {device = "user"} : (!table) -> tensor<i64>
  %1 = "tf.LookupTableSize"(%other) : (!table) -> tensor<i64>
  return %0, %1 : tensor<i64>, tensor<i64>
}

// CHECK-LABEL: func @results_are_added
// CHECK-NEXT: "tf.FusedBatchNormV3"({{.*}}) <{is_training = false}> {note} : {{.*}}, tensor<*xf32>)
// CHECK-NEXT: "tf.NonMaxSuppressionV4"({{.*}}) <{pad_to_max_output_size = false}> : {{.*}} -> (tensor<?xi32>, tensor<i32>)
func.func @results_are_added(%x: tensor<1x1x1x2xf32>, %v: !v, %boxes: tensor<2x4xf32>, %n: !i, %s: !s) -> (!v, tensor<?xi32>) {
  %0:5 = "tf.FusedBatchNorm"(%x, %v, %v, %v, %v) {is_training = false, note}
    : (tensor<1x1x1x2xf32>, !v, !v, !v, !v) -> (tensor<1x1x1x2xf32>, !v, !v, !v, !v)
  %1 = "tf.NonMaxSuppressionV3"(%boxes, %v, %n, %s, %s) : (tensor<2x4xf32>, !v, !i, !s, !s) -> tensor<?xi32>
  return %0#4, %1 : !v, tensor<?xi32>
}

func.func private @sum(%a: !s, %b: !s) -> !s {
  %0 = "tf.AddV2"(%a, %b) : (!s, !s) -> !s
  return %0 : !s
}

// CHECK-LABEL: func @xla_reduce
// CHECK-NEXT: "tf.XlaVariadicReduceV2"({{.*}}) <{dimensions_to_reduce = [0], operandSegmentSizes = array<i32: 1, 1>, reducer = @sum}>
func.func @xla_reduce(%v: !v, %s: !s) -> !s {
  %0 = "tf.XlaReduce"(%v, %s) {dimensions_to_reduce = [0], reducer = @sum} : (!v, !s) -> !s
  return %0 : !s
}
