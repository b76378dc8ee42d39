// RUN: tfopt %s -xla-legalize-tf | FileCheck %s --check-prefixes=CHECK,EXPANDED
// RUN: tfopt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefixes=CHECK,KEPT

// CHECK-LABEL: func @broadcasts
// KEPT-NEXT: chlo.broadcast_subtract %arg0, %arg1 {broadcast_dimensions = array<i64: 1>}
// EXPANDED-NEXT: %[[ROWS:.*]] = "mhlo.broadcast_in_dim"(%arg1)
// EXPANDED-NEXT: mhlo.subtract %arg0, %[[ROWS]] : tensor<5x3xf32>
func.func @broadcasts(%x: tensor<5x3xf32>, %y: tensor<3xf32>) -> tensor<5x3xf32> {
  %0 = "tf.Sub"(%x, %y) {device = "/CPU:0"} : (tensor<5x3xf32>, tensor<3xf32>) -> tensor<5x3xf32>
  return %0 : tensor<5x3xf32>
}

// CHECK-LABEL: func @undoes_what_cannot_be_finished
// KEPT: chlo.broadcast_maximum
// EXPANDED-NEXT: "tf.Relu"(%arg0)
// CHECK-NEXT: return
func.func @undoes_what_cannot_be_finished(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Relu"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @folds_first_and_erases_nothing
// CHECK-NEXT: mhlo.constant dense<7>
// CHECK-NEXT: %[[SQUARE:.*]] = mhlo.constant dense<49>
// CHECK-NEXT: return %[[SQUARE]]
func.func @folds_first_and_erases_nothing() -> tensor<i32> {
  %0 = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Mul"(%0, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

// CHECK-LABEL: func @casts_a_replacement_of_another_type
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @casts_a_replacement_of_another_type(%x: tensor<4xf32>) -> tensor<?xf32> {
  %0 = "tf.IdentityN"(%x) : (tensor<4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @sees_a_constant_of_a_vague_type
// CHECK: "mhlo.reverse"(%arg0) <{dimensions = dense<1>
func.func @sees_a_constant_of_a_vague_type(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axes = "tf.Const"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<?xi32>
  %0 = "tf.ReverseV2"(%x, %axes) : (tensor<2x3xf32>, tensor<?xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @renames_stablehlo
// CHECK-NEXT: = mhlo.negate
func.func @renames_stablehlo(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.negate %x : tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @branches
// CHECK-NEXT: "mhlo.if"(%arg0)
// CHECK-NEXT: %[[ABS:.*]] = mhlo.abs %arg1
// CHECK-NEXT: mhlo.return %[[ABS]]
// CHECK: mhlo.return %arg1
func.func @branches(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @keeps_a_branch_on_strings
// CHECK-NEXT: "tf.IfRegion"
// CHECK-COUNT-2: "tf.Yield"
func.func @keeps_a_branch_on_strings(%p: tensor<i1>, %s: tensor<!tf_type.string>) -> tensor<!tf_type.string> {
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%s) : (tensor<!tf_type.string>) -> ()
  }, {
    "tf.Yield"(%s) : (tensor<!tf_type.string>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<!tf_type.string>
  return %0 : tensor<!tf_type.string>
}

// CHECK-LABEL: func @calls_and_checks
// CHECK-NEXT: %[[RESULT:.*]] = call @renames_stablehlo(%arg1)
// CHECK-NEXT: return %[[RESULT]]
func.func @calls_and_checks(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  "tf.Assert"(%p, %x) : (tensor<i1>, tensor<f32>) -> ()
  %0 = "tf.LegacyCall"(%x) {f = @renames_stablehlo} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @keeps_what_needs_a_constant_or_a_size
// CHECK-NEXT: "tf.Sum"
// CHECK-NEXT: "tf.MaxPool"
func.func @keeps_what_needs_a_constant_or_a_size(%x: tensor<1x?x8x1xf32>, %axis: tensor<i32>) {
  %0 = "tf.Sum"(%x, %axis) : (tensor<1x?x8x1xf32>, tensor<i32>) -> tensor<?x?x?xf32>
  %1 = "tf.MaxPool"(%x) {ksize = [1, 3, 3, 1], strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x?x8x1xf32>) -> tensor<1x?x4x1xf32>
  return
}

// CHECK-LABEL: func @random_numbers
// CHECK: "mhlo.rng"({{.*}}<NORMAL>{{.*}} -> tensor<6xf32>
// CHECK-NEXT: "tf.RandomUniform"
// CHECK-COUNT-2: "mhlo.sort"
// CHECK: "mhlo.torch_index_select"
func.func @random_numbers() -> (tensor<6xf32>, tensor<6xf32>) {
  %shape = "tf.Const"() {value = dense<6> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.RandomStandardNormal"(%shape) : (tensor<1xi32>) -> tensor<6xf32>
  %seeded = "tf.RandomUniform"(%shape) {seed = 3} : (tensor<1xi32>) -> tensor<6xf32>
  %1 = "tf.RandomShuffle"(%0) : (tensor<6xf32>) -> tensor<6xf32>
  return %1, %seeded : tensor<6xf32>, tensor<6xf32>
}

// CHECK-LABEL: func @feeds_and_shardings
// CHECK: %[[FED:.*]]:2 = "mhlo.infeed"
// CHECK-NEXT: %[[SHARDED:.*]] = mhlo.custom_call @Sharding(%[[FED]]#0) {mhlo.sharding = "{replicated}"}
// CHECK: "mhlo.outfeed"(%[[SHARDED]],
// CHECK-NEXT: mhlo.replica_id
func.func @feeds_and_shardings() -> tensor<i32> {
  %0 = "tf.InfeedDequeueTuple"() : () -> tensor<6xf32>
  %1 = "tf.XlaSharding"(%0) {_XlaSharding = "{replicated}"} : (tensor<6xf32>) -> tensor<6xf32>
  "tf.OutfeedEnqueueTuple"(%1) : (tensor<6xf32>) -> ()
  %2 = "tf.XlaReplicaId"() : () -> tensor<i32>
  return %2 : tensor<i32>
}

// CHECK-LABEL: func @functions_become_regions
// CHECK: "mhlo.reduce_window"
// CHECK: call @plus
// CHECK: "mhlo.select_and_scatter"
// CHECK: call @before
// CHECK: call @plus
// CHECK: mhlo.reduce(%arg0 init: %arg1) across dimensions = [0]
// CHECK: call @plus
// CHECK: "mhlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}>
// CHECK: call @before
// CHECK: "mhlo.rng_bit_generator"(%arg2) <{rng_algorithm = #mhlo.rng_algorithm<THREE_FRY>}>
// CHECK-NEXT: return
func.func @functions_become_regions(%x: tensor<4xf32>, %start: tensor<f32>, %state: tensor<2xui64>) {
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %two = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %none = "tf.Const"() {value = dense<0> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %algorithm = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.XlaReduceWindow"(%x, %start, %two, %two, %one, %one, %none) {computation = @plus} : (tensor<4xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2xf32>
  %1 = "tf.XlaSelectAndScatter"(%x, %two, %two, %none, %0, %start) {select = @before, scatter = @plus} : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "tf.XlaVariadicReduceV2"(%x, %start) {dimensions_to_reduce = [0], reducer = @plus, operandSegmentSizes = array<i32: 1, 1>} : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %3 = "tf.XlaVariadicSort"(%x, %axis) {comparator = @before, is_stable = true} : (tensor<4xf32>, tensor<i32>) -> tensor<4xf32>
  %4:2 = "tf.XlaRngBitGenerator"(%algorithm, %state, %two) : (tensor<i32>, tensor<2xui64>, tensor<1xi32>) -> (tensor<2xui64>, tensor<2xui32>)
  return
}

// CHECK-LABEL: func private @plus
// CHECK-NEXT: add %arg0, %arg1
func.func private @plus(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = "tf.RiscAdd"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @before(%a: tensor<f32>, %b: tensor<f32>) -> tensor<i1> {
  %0 = "tf.Less"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %0 : tensor<i1>
}
