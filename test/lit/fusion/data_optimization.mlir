// RUN: tfopt %s -tf-data-optimization | FileCheck %s

func.func private @f(tensor<f32>) -> tensor<f32>

// CHECK-LABEL: func @a_map_makes_one_call(
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}>
// CHECK-NEXT: "tf.MapAndBatchDataset"(%arg0, %arg1, %[[ONE]], %arg2) <{f = @f,
func.func @a_map_makes_one_call(%input: tensor<!tf_type.variant>, %size: tensor<i64>, %drop: tensor<i1>, %calls: tensor<i32>) -> tensor<!tf_type.variant> {
  %0 = "tf.MapDataset"(%input) {f = @f, output_shapes = [#tf_type.shape<>], output_types = [f32]}
    : (tensor<!tf_type.variant>) -> tensor<!tf_type.variant>
  %1 = "tf.BatchDatasetV2"(%0, %size, %drop) {output_shapes = [#tf_type.shape<>], output_types = [f32]}
    : (tensor<!tf_type.variant>, tensor<i64>, tensor<i1>) -> tensor<!tf_type.variant>
  return %1 : tensor<!tf_type.variant>
}

// CHECK-LABEL: func @a_parallel_map_keeps_its_calls(
// CHECK-NEXT: %[[CALLS:.*]] = "tf.Cast"(%arg3)
// CHECK-NEXT: "tf.MapAndBatchDataset"(%arg0, %arg1, %[[CALLS]], %arg2)
func.func @a_parallel_map_keeps_its_calls(%input: tensor<!tf_type.variant>, %size: tensor<i64>, %drop: tensor<i1>, %calls: tensor<i32>) -> tensor<!tf_type.variant> {
  %0 = "tf.ParallelMapDataset"(%input, %calls) {f = @f, output_shapes = [#tf_type.shape<>], output_types = [f32]}
    : (tensor<!tf_type.variant>, tensor<i32>) -> tensor<!tf_type.variant>
  %1 = "tf.BatchDatasetV2"(%0, %size, %drop) {output_shapes = [#tf_type.shape<>], output_types = [f32]}
    : (tensor<!tf_type.variant>, tensor<i64>, tensor<i1>) -> tensor<!tf_type.variant>
  return %1 : tensor<!tf_type.variant>
}

// CHECK-LABEL: func @other_metadata_stays(
// CHECK: "tf.BatchDatasetV2"
func.func @other_metadata_stays(%input: tensor<!tf_type.variant>, %size: tensor<i64>, %drop: tensor<i1>, %calls: tensor<i32>) -> tensor<!tf_type.variant> {
  %0 = "tf.ParallelMapDataset"(%input, %calls) {f = @f, metadata = "m", output_shapes = [#tf_type.shape<>], output_types = [f32]}
    : (tensor<!tf_type.variant>, tensor<i32>) -> tensor<!tf_type.variant>
  %1 = "tf.BatchDatasetV2"(%0, %size, %drop) {output_shapes = [#tf_type.shape<>], output_types = [f32]}
    : (tensor<!tf_type.variant>, tensor<i64>, tensor<i1>) -> tensor<!tf_type.variant>
  return %1 : tensor<!tf_type.variant>
}
