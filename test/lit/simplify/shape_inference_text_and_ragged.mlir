// RUN: tfopt %s -tf-shape-inference | FileCheck %s

module attributes {tf.versions = {producer = 2474 : i32}} {

// CHECK:       module attributes {tf.versions = {producer = 2474 : i32}} {
// CHECK-LABEL: func.func @regex_replace(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x5x!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.string>) -> tensor<3x5x!tf_type.string> {
// CHECK-NEXT:  %[[REGEX_REPLACE_0:[^ ]+]] = "tf.RegexReplace"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) : (tensor<3x5x!tf_type.string>, tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<3x5x!tf_type.string>
// CHECK-NEXT:  return %[[REGEX_REPLACE_0]] : tensor<3x5x!tf_type.string>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @regex_replace(%a0: tensor<3x5x!tf_type.string>, %a1: tensor<!tf_type.string>, %a2: tensor<!tf_type.string>) -> (tensor<*x!tf_type.string>) {
  %0:1 = "tf.RegexReplace"(%a0, %a1, %a2) : (tensor<3x5x!tf_type.string>, tensor<!tf_type.string>, tensor<!tf_type.string>) -> (tensor<*x!tf_type.string>)
  return %0#0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @string_join(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<3x?x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<?x5x!tf_type.string>) -> tensor<3x5x!tf_type.string> {
// CHECK-NEXT:  %[[STRING_JOIN_0:[^ ]+]] = "tf.StringJoin"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) <{separator = ""}> : (tensor<!tf_type.string>, tensor<3x?x!tf_type.string>, tensor<?x5x!tf_type.string>) -> tensor<3x5x!tf_type.string>
// CHECK-NEXT:  return %[[STRING_JOIN_0]] : tensor<3x5x!tf_type.string>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @string_join(%a0: tensor<!tf_type.string>, %a1: tensor<3x?x!tf_type.string>, %a2: tensor<?x5x!tf_type.string>) -> (tensor<*x!tf_type.string>) {
  %0:1 = "tf.StringJoin"(%a0, %a1, %a2) {separator = ""} : (tensor<!tf_type.string>, tensor<3x?x!tf_type.string>, tensor<?x5x!tf_type.string>) -> (tensor<*x!tf_type.string>)
  return %0#0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @substr(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x1x!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<5xi32>, %[[ARG_2:[^ ]+]]: tensor<5xi32>) -> tensor<3x5x!tf_type.string> {
// CHECK-NEXT:  %[[SUBSTR_0:[^ ]+]] = "tf.Substr"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) : (tensor<3x1x!tf_type.string>, tensor<5xi32>, tensor<5xi32>) -> tensor<3x5x!tf_type.string>
// CHECK-NEXT:  return %[[SUBSTR_0]] : tensor<3x5x!tf_type.string>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @substr(%a0: tensor<3x1x!tf_type.string>, %a1: tensor<5xi32>, %a2: tensor<5xi32>) -> (tensor<*x!tf_type.string>) {
  %0:1 = "tf.Substr"(%a0, %a1, %a2) : (tensor<3x1x!tf_type.string>, tensor<5xi32>, tensor<5xi32>) -> (tensor<*x!tf_type.string>)
  return %0#0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @string_format(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3xi32>) -> tensor<!tf_type.string> {
// CHECK-NEXT:  %[[STRING_FORMAT_0:[^ ]+]] = "tf.StringFormat"(%[[ARG_0]]) <{placeholder = "%s", strtemplate = "%s"}> {template = "%s"} : (tensor<3xi32>) -> tensor<!tf_type.string>
// CHECK-NEXT:  return %[[STRING_FORMAT_0]] : tensor<!tf_type.string>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @string_format(%a0: tensor<3xi32>) -> (tensor<*x!tf_type.string>) {
  %0:1 = "tf.StringFormat"(%a0) {template = "%s", placeholder = "%s"} : (tensor<3xi32>) -> (tensor<*x!tf_type.string>)
  return %0#0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @string_split_v2(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.string>) -> (tensor<?x2xi64>, tensor<?x!tf_type.string>, tensor<2xi64>) {
// CHECK-NEXT:  %[[STRING_SPLIT_V2_0:[^ ]+]]:3 = "tf.StringSplitV2"(%[[ARG_0]], %[[ARG_1]]) : (tensor<3x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<?x2xi64>, tensor<?x!tf_type.string>, tensor<2xi64>)
// CHECK-NEXT:  return %[[STRING_SPLIT_V2_0]]#0, %[[STRING_SPLIT_V2_0]]#1, %[[STRING_SPLIT_V2_0]]#2 : tensor<?x2xi64>, tensor<?x!tf_type.string>, tensor<2xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @string_split_v2(%a0: tensor<3x!tf_type.string>, %a1: tensor<!tf_type.string>) -> (tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>) {
  %0:3 = "tf.StringSplitV2"(%a0, %a1) : (tensor<3x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>
}

// CHECK-LABEL: func.func @string_ngrams(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<9x!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<4xi64>) -> (tensor<?x!tf_type.string>, tensor<4xi64>) {
// CHECK-NEXT:  %[[STRING_NGRAMS_0:[^ ]+]]:2 = "tf.StringNGrams"(%[[ARG_0]], %[[ARG_1]]) : (tensor<9x!tf_type.string>, tensor<4xi64>) -> (tensor<?x!tf_type.string>, tensor<4xi64>)
// CHECK-NEXT:  return %[[STRING_NGRAMS_0]]#0, %[[STRING_NGRAMS_0]]#1 : tensor<?x!tf_type.string>, tensor<4xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @string_ngrams(%a0: tensor<9x!tf_type.string>, %a1: tensor<4xi64>) -> (tensor<*x!tf_type.string>, tensor<*xi64>) {
  %0:2 = "tf.StringNGrams"(%a0, %a1) : (tensor<9x!tf_type.string>, tensor<4xi64>) -> (tensor<*x!tf_type.string>, tensor<*xi64>)
  return %0#0, %0#1 : tensor<*x!tf_type.string>, tensor<*xi64>
}

// CHECK-LABEL: func.func @unicode_encode(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<9xi32>, %[[ARG_1:[^ ]+]]: tensor<4xi64>) -> tensor<3x!tf_type.string> {
// CHECK-NEXT:  %[[UNICODE_ENCODE_0:[^ ]+]] = "tf.UnicodeEncode"(%[[ARG_0]], %[[ARG_1]]) : (tensor<9xi32>, tensor<4xi64>) -> tensor<3x!tf_type.string>
// CHECK-NEXT:  return %[[UNICODE_ENCODE_0]] : tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @unicode_encode(%a0: tensor<9xi32>, %a1: tensor<4xi64>) -> (tensor<*x!tf_type.string>) {
  %0:1 = "tf.UnicodeEncode"(%a0, %a1) : (tensor<9xi32>, tensor<4xi64>) -> (tensor<*x!tf_type.string>)
  return %0#0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @unicode_decode_with_offsets(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x5x!tf_type.string>) -> (tensor<16xi64>, tensor<?xi32>, tensor<?xi64>) {
// CHECK-NEXT:  %[[UNICODE_DECODE_WITH_OFFSETS_0:[^ ]+]]:3 = "tf.UnicodeDecodeWithOffsets"(%[[ARG_0]]) : (tensor<3x5x!tf_type.string>) -> (tensor<16xi64>, tensor<?xi32>, tensor<?xi64>)
// CHECK-NEXT:  return %[[UNICODE_DECODE_WITH_OFFSETS_0]]#0, %[[UNICODE_DECODE_WITH_OFFSETS_0]]#1, %[[UNICODE_DECODE_WITH_OFFSETS_0]]#2 : tensor<16xi64>, tensor<?xi32>, tensor<?xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @unicode_decode_with_offsets(%a0: tensor<3x5x!tf_type.string>) -> (tensor<*xi64>, tensor<*xi32>, tensor<*xi64>) {
  %0:3 = "tf.UnicodeDecodeWithOffsets"(%a0) : (tensor<3x5x!tf_type.string>) -> (tensor<*xi64>, tensor<*xi32>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*xi32>, tensor<*xi64>
}

// CHECK-LABEL: func.func @decode_raw(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x!tf_type.string>) -> tensor<3x?xf32> {
// CHECK-NEXT:  %[[DECODE_RAW_0:[^ ]+]] = "tf.DecodeRaw"(%[[ARG_0]]) : (tensor<3x!tf_type.string>) -> tensor<3x?xf32>
// CHECK-NEXT:  return %[[DECODE_RAW_0]] : tensor<3x?xf32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @decode_raw(%a0: tensor<3x!tf_type.string>) -> (tensor<*xf32>) {
  %0:1 = "tf.DecodeRaw"(%a0) : (tensor<3x!tf_type.string>) -> (tensor<*xf32>)
  return %0#0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @decode_padded_raw(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<i32>) -> tensor<3x?xf32> {
// CHECK-NEXT:  %[[DECODE_PADDED_RAW_0:[^ ]+]] = "tf.DecodePaddedRaw"(%[[ARG_0]], %[[ARG_1]]) : (tensor<3x!tf_type.string>, tensor<i32>) -> tensor<3x?xf32>
// CHECK-NEXT:  return %[[DECODE_PADDED_RAW_0]] : tensor<3x?xf32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @decode_padded_raw(%a0: tensor<3x!tf_type.string>, %a1: tensor<i32>) -> (tensor<*xf32>) {
  %0:1 = "tf.DecodePaddedRaw"(%a0, %a1) : (tensor<3x!tf_type.string>, tensor<i32>) -> (tensor<*xf32>)
  return %0#0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @decode_csv(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_1:[^ ]+]]: tensor<1xf32>, %[[ARG_2:[^ ]+]]: tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>) {
// CHECK-NEXT:  %[[DECODE_CSV_0:[^ ]+]]:2 = "tf.DecodeCSV"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) {OUT_TYPE = [f32, i32]} : (tensor<3x!tf_type.string>, tensor<1xf32>, tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>)
// CHECK-NEXT:  return %[[DECODE_CSV_0]]#0, %[[DECODE_CSV_0]]#1 : tensor<3xf32>, tensor<3xi32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @decode_csv(%a0: tensor<3x!tf_type.string>, %a1: tensor<1xf32>, %a2: tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>) {
  %0:2 = "tf.DecodeCSV"(%a0, %a1, %a2) {OUT_TYPE = [f32, i32]} : (tensor<3x!tf_type.string>, tensor<1xf32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xi32>
}

// CHECK-LABEL: func.func @fingerprint(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x5xf32>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.string>) -> tensor<3x?xui8> {
// CHECK-NEXT:  %[[FINGERPRINT_0:[^ ]+]] = "tf.Fingerprint"(%[[ARG_0]], %[[ARG_1]]) : (tensor<3x5xf32>, tensor<!tf_type.string>) -> tensor<3x?xui8>
// CHECK-NEXT:  return %[[FINGERPRINT_0]] : tensor<3x?xui8>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @fingerprint(%a0: tensor<3x5xf32>, %a1: tensor<!tf_type.string>) -> (tensor<*xui8>) {
  %0:1 = "tf.Fingerprint"(%a0, %a1) : (tensor<3x5xf32>, tensor<!tf_type.string>) -> (tensor<*xui8>)
  return %0#0 : tensor<*xui8>
}

// CHECK-LABEL: func.func @ragged_range(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3xi32>, %[[ARG_1:[^ ]+]]: tensor<i32>, %[[ARG_2:[^ ]+]]: tensor<?xi32>) -> (tensor<4xi64>, tensor<?xi32>) {
// CHECK-NEXT:  %[[RAGGED_RANGE_0:[^ ]+]], %[[RAGGED_RANGE_1:[^ ]+]] = "tf.RaggedRange"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) : (tensor<3xi32>, tensor<i32>, tensor<?xi32>) -> (tensor<4xi64>, tensor<?xi32>)
// CHECK-NEXT:  return %[[RAGGED_RANGE_0]], %[[RAGGED_RANGE_1]] : tensor<4xi64>, tensor<?xi32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_range(%a0: tensor<3xi32>, %a1: tensor<i32>, %a2: tensor<?xi32>) -> (tensor<*xi64>, tensor<*xi32>) {
  %0:2 = "tf.RaggedRange"(%a0, %a1, %a2) : (tensor<3xi32>, tensor<i32>, tensor<?xi32>) -> (tensor<*xi64>, tensor<*xi32>)
  return %0#0, %0#1 : tensor<*xi64>, tensor<*xi32>
}

// CHECK-LABEL: func.func @ragged_gather(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<4xi64>, %[[ARG_1:[^ ]+]]: tensor<9x5xf32>, %[[ARG_2:[^ ]+]]: tensor<2xi32>) -> (tensor<?xi64>, tensor<?x5xf32>) {
// CHECK-NEXT:  %[[RAGGED_GATHER_0:[^ ]+]], %[[RAGGED_GATHER_1:[^ ]+]] = "tf.RaggedGather"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) : (tensor<4xi64>, tensor<9x5xf32>, tensor<2xi32>) -> (tensor<?xi64>, tensor<?x5xf32>)
// CHECK-NEXT:  return %[[RAGGED_GATHER_0]], %[[RAGGED_GATHER_1]] : tensor<?xi64>, tensor<?x5xf32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_gather(%a0: tensor<4xi64>, %a1: tensor<9x5xf32>, %a2: tensor<2xi32>) -> (tensor<*xi64>, tensor<*xf32>) {
  %0:2 = "tf.RaggedGather"(%a0, %a1, %a2) : (tensor<4xi64>, tensor<9x5xf32>, tensor<2xi32>) -> (tensor<*xi64>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xi64>, tensor<*xf32>
}

// CHECK-LABEL: func.func @ragged_tensor_to_sparse(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<4xi64>, %[[ARG_1:[^ ]+]]: tensor<9x5xf32>) -> (tensor<45x3xi64>, tensor<45xf32>, tensor<3xi64>) {
// CHECK-NEXT:  %[[RAGGED_TENSOR_TO_SPARSE_0:[^ ]+]]:3 = "tf.RaggedTensorToSparse"(%[[ARG_0]], %[[ARG_1]]) {RAGGED_RANK = 1 : i64} : (tensor<4xi64>, tensor<9x5xf32>) -> (tensor<45x3xi64>, tensor<45xf32>, tensor<3xi64>)
// CHECK-NEXT:  return %[[RAGGED_TENSOR_TO_SPARSE_0]]#0, %[[RAGGED_TENSOR_TO_SPARSE_0]]#1, %[[RAGGED_TENSOR_TO_SPARSE_0]]#2 : tensor<45x3xi64>, tensor<45xf32>, tensor<3xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_tensor_to_sparse(%a0: tensor<4xi64>, %a1: tensor<9x5xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>) {
  %0:3 = "tf.RaggedTensorToSparse"(%a0, %a1) {RAGGED_RANK = 1} : (tensor<4xi64>, tensor<9x5xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*xf32>, tensor<*xi64>
}

// CHECK-LABEL: func.func @ragged_tensor_to_variant(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<4xi64>, %[[ARG_1:[^ ]+]]: tensor<9xf32>) -> tensor<3x!tf_type.variant> {
// CHECK-NEXT:  %[[RAGGED_TENSOR_TO_VARIANT_0:[^ ]+]] = "tf.RaggedTensorToVariant"(%[[ARG_0]], %[[ARG_1]]) {RAGGED_RANK = 1 : i64, Tvalues = f32, batched_input = true} : (tensor<4xi64>, tensor<9xf32>) -> tensor<3x!tf_type.variant>
// CHECK-NEXT:  return %[[RAGGED_TENSOR_TO_VARIANT_0]] : tensor<3x!tf_type.variant>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_tensor_to_variant(%a0: tensor<4xi64>, %a1: tensor<9xf32>) -> (tensor<*x!tf_type.variant>) {
  %0:1 = "tf.RaggedTensorToVariant"(%a0, %a1) {RAGGED_RANK = 1, Tvalues = f32, batched_input = true} : (tensor<4xi64>, tensor<9xf32>) -> (tensor<*x!tf_type.variant>)
  return %0#0 : tensor<*x!tf_type.variant>
}

// CHECK-LABEL: func.func @ragged_tensor_from_variant(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3x!tf_type.variant>) -> (tensor<?xi64>, tensor<*xf32>) {
// CHECK-NEXT:  %[[RAGGED_TENSOR_FROM_VARIANT_0:[^ ]+]]:2 = "tf.RaggedTensorFromVariant"(%[[ARG_0]]) {input_ragged_rank = 0 : i64, output_ragged_rank = 1 : i64} : (tensor<3x!tf_type.variant>) -> (tensor<?xi64>, tensor<*xf32>)
// CHECK-NEXT:  return %[[RAGGED_TENSOR_FROM_VARIANT_0]]#0, %[[RAGGED_TENSOR_FROM_VARIANT_0]]#1 : tensor<?xi64>, tensor<*xf32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_tensor_from_variant(%a0: tensor<3x!tf_type.variant>) -> (tensor<*xi64>, tensor<*xf32>) {
  %0:2 = "tf.RaggedTensorFromVariant"(%a0) {input_ragged_rank = 0, output_ragged_rank = 1} : (tensor<3x!tf_type.variant>) -> (tensor<*xi64>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xi64>, tensor<*xf32>
}

// CHECK-LABEL: func.func @ragged_count_sparse_output(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<4xi64>, %[[ARG_1:[^ ]+]]: tensor<9xi32>, %[[ARG_2:[^ ]+]]: tensor<9xf32>) -> (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>) {
// CHECK-NEXT:  %[[RAGGED_COUNT_SPARSE_OUTPUT_0:[^ ]+]]:3 = "tf.RaggedCountSparseOutput"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) : (tensor<4xi64>, tensor<9xi32>, tensor<9xf32>) -> (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>)
// CHECK-NEXT:  return %[[RAGGED_COUNT_SPARSE_OUTPUT_0]]#0, %[[RAGGED_COUNT_SPARSE_OUTPUT_0]]#1, %[[RAGGED_COUNT_SPARSE_OUTPUT_0]]#2 : tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_count_sparse_output(%a0: tensor<4xi64>, %a1: tensor<9xi32>, %a2: tensor<9xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>) {
  %0:3 = "tf.RaggedCountSparseOutput"(%a0, %a1, %a2) : (tensor<4xi64>, tensor<9xi32>, tensor<9xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*xf32>, tensor<*xi64>
}

// CHECK-LABEL: func.func @ragged_fill_empty_rows(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<9xi64>, %[[ARG_1:[^ ]+]]: tensor<?xf32>, %[[ARG_2:[^ ]+]]: tensor<i64>, %[[ARG_3:[^ ]+]]: tensor<f32>) -> (tensor<?xi64>, tensor<?xf32>, tensor<?xi1>, tensor<9xi64>) {
// CHECK-NEXT:  %[[RAGGED_FILL_EMPTY_ROWS_0:[^ ]+]]:4 = "tf.RaggedFillEmptyRows"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]], %[[ARG_3]]) : (tensor<9xi64>, tensor<?xf32>, tensor<i64>, tensor<f32>) -> (tensor<?xi64>, tensor<?xf32>, tensor<?xi1>, tensor<9xi64>)
// CHECK-NEXT:  return %[[RAGGED_FILL_EMPTY_ROWS_0]]#0, %[[RAGGED_FILL_EMPTY_ROWS_0]]#1, %[[RAGGED_FILL_EMPTY_ROWS_0]]#2, %[[RAGGED_FILL_EMPTY_ROWS_0]]#3 : tensor<?xi64>, tensor<?xf32>, tensor<?xi1>, tensor<9xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_fill_empty_rows(%a0: tensor<9xi64>, %a1: tensor<?xf32>, %a2: tensor<i64>, %a3: tensor<f32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi1>, tensor<*xi64>) {
  %0:4 = "tf.RaggedFillEmptyRows"(%a0, %a1, %a2, %a3) : (tensor<9xi64>, tensor<?xf32>, tensor<i64>, tensor<f32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi1>, tensor<*xi64>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<*xi64>, tensor<*xf32>, tensor<*xi1>, tensor<*xi64>
}

// CHECK-LABEL: func.func @ragged_fill_empty_rows_grad(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<9xi64>, %[[ARG_1:[^ ]+]]: tensor<?xf32>) -> (tensor<9xf32>, tensor<f32>) {
// CHECK-NEXT:  %[[RAGGED_FILL_EMPTY_ROWS_GRAD_0:[^ ]+]]:2 = "tf.RaggedFillEmptyRowsGrad"(%[[ARG_0]], %[[ARG_1]]) : (tensor<9xi64>, tensor<?xf32>) -> (tensor<9xf32>, tensor<f32>)
// CHECK-NEXT:  return %[[RAGGED_FILL_EMPTY_ROWS_GRAD_0]]#0, %[[RAGGED_FILL_EMPTY_ROWS_GRAD_0]]#1 : tensor<9xf32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_fill_empty_rows_grad(%a0: tensor<9xi64>, %a1: tensor<?xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0:2 = "tf.RaggedFillEmptyRowsGrad"(%a0, %a1) : (tensor<9xi64>, tensor<?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @ragged_cross(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<9xi64>, %[[ARG_1:[^ ]+]]: tensor<4xi64>, %[[ARG_2:[^ ]+]]: tensor<?x5xi64>) -> (tensor<?xi64>, tensor<4xi64>) {
// CHECK-NEXT:  %[[RAGGED_CROSS_0:[^ ]+]]:2 = "tf.RaggedCross"(%[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) {Nsparse = 0 : i64, dense_types = [i64], ragged_splits_types = [i64], ragged_values_types = [i64], sparse_values_types = []} : (tensor<9xi64>, tensor<4xi64>, tensor<?x5xi64>) -> (tensor<?xi64>, tensor<4xi64>)
// CHECK-NEXT:  return %[[RAGGED_CROSS_0]]#0, %[[RAGGED_CROSS_0]]#1 : tensor<?xi64>, tensor<4xi64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ragged_cross(%a0: tensor<9xi64>, %a1: tensor<4xi64>, %a2: tensor<?x5xi64>) -> (tensor<*xi64>, tensor<*xi64>) {
  %0:2 = "tf.RaggedCross"(%a0, %a1, %a2) {Nsparse = 0, ragged_values_types = [i64], ragged_splits_types = [i64], sparse_values_types = [], dense_types = [i64]} : (tensor<9xi64>, tensor<4xi64>, tensor<?x5xi64>) -> (tensor<*xi64>, tensor<*xi64>)
  return %0#0, %0#1 : tensor<*xi64>, tensor<*xi64>
}

// CHECK-LABEL: func.func @dataset_cardinality(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.variant>) -> tensor<i64> {
// CHECK-NEXT:  %[[DATASET_CARDINALITY_0:[^ ]+]] = "tf.DatasetCardinality"(%[[ARG_0]]) : (tensor<!tf_type.variant>) -> tensor<i64>
// CHECK-NEXT:  return %[[DATASET_CARDINALITY_0]] : tensor<i64>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @dataset_cardinality(%a0: tensor<!tf_type.variant>) -> (tensor<*xi64>) {
  %0:1 = "tf.DatasetCardinality"(%a0) : (tensor<!tf_type.variant>) -> (tensor<*xi64>)
  return %0#0 : tensor<*xi64>
}

// CHECK-LABEL: func.func @serialize_iterator(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource>) -> tensor<?x!tf_type.variant> {
// CHECK-NEXT:  %[[SERIALIZE_ITERATOR_0:[^ ]+]] = "tf.SerializeIterator"(%[[ARG_0]]) : (tensor<!tf_type.resource>) -> tensor<?x!tf_type.variant>
// CHECK-NEXT:  return %[[SERIALIZE_ITERATOR_0]] : tensor<?x!tf_type.variant>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @serialize_iterator(%a0: tensor<!tf_type.resource>) -> (tensor<*x!tf_type.variant>) {
  %0:1 = "tf.SerializeIterator"(%a0) : (tensor<!tf_type.resource>) -> (tensor<*x!tf_type.variant>)
  return %0#0 : tensor<*x!tf_type.variant>
}

// CHECK-LABEL: func.func @optional_from_value(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<3xf32>) -> tensor<!tf_type.variant<tensor<3xf32>>> {
// CHECK-NEXT:  %[[OPTIONAL_FROM_VALUE_0:[^ ]+]] = "tf.OptionalFromValue"(%[[ARG_0]]) : (tensor<3xf32>) -> tensor<!tf_type.variant<tensor<3xf32>>>
// CHECK-NEXT:  return %[[OPTIONAL_FROM_VALUE_0]] : tensor<!tf_type.variant<tensor<3xf32>>>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @optional_from_value(%a0: tensor<3xf32>) -> (tensor<*x!tf_type.variant>) {
  %0:1 = "tf.OptionalFromValue"(%a0) : (tensor<3xf32>) -> (tensor<*x!tf_type.variant>)
  return %0#0 : tensor<*x!tf_type.variant>
}

}
