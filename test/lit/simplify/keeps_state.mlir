// Placeholders, tables and variables keep their identity, and reads keep their place.
// RUN: tfopt %s -canonicalize=test-convergence -cse | FileCheck %s

!s = tensor<f32>
!ref = tensor<!tf_type.f32ref>

// CHECK-LABEL: func @placeholders_are_fed_by_name
// CHECK-COUNT-3: "tf.PlaceholderWithDefault"
// CHECK-COUNT-3: "tf.Placeholder"
// CHECK-COUNT-2: "tf.PlaceholderV2"
func.func @placeholders_are_fed_by_name(%x: !s) -> (!s, !s, !s, !s, tensor<0xf32>, !s, !s) {
  %0 = "tf.PlaceholderWithDefault"(%x) : (!s) -> !s
  %1 = "tf.PlaceholderWithDefault"(%x) : (!s) -> !s
  %unused = "tf.PlaceholderWithDefault"(%x) : (!s) -> !s
  %2 = "tf.Placeholder"() : () -> !s
  %3 = "tf.Placeholder"() : () -> !s
  %4 = "tf.Placeholder"() : () -> tensor<0xf32>
  %5 = "tf.PlaceholderV2"() {shape = #tf_type.shape<>} : () -> !s
  %6 = "tf.PlaceholderV2"() {shape = #tf_type.shape<>} : () -> !s
  return %0, %1, %2, %3, %4, %5, %6 : !s, !s, !s, !s, tensor<0xf32>, !s, !s
}

!table = tensor<2x!tf_type.stringref>
!n = tensor<i64>
!keys = tensor<2xi64>

// CHECK-LABEL: func @tables_that_another_op_would_not_find
// CHECK-NOT: V2
// CHECK-COUNT-4: "tf.HashTable"
// CHECK-NEXT: "tf.LookupTableSize"
// CHECK-NEXT: "tf.InitializeTable"
// CHECK-COUNT-4: "tf.LookupTableSize"
func.func @tables_that_another_op_would_not_find(%keys: !keys) -> (!n, !n, !n, !n, !n) {
  %private = "tf.HashTable"() {key_dtype = i64, value_dtype = i64} : () -> !table
  %a = "tf.HashTable"() {key_dtype = i64, value_dtype = i64, use_node_name_sharing = true} : () -> !table
  %b = "tf.HashTable"() {key_dtype = i64, value_dtype = i64, use_node_name_sharing = true} : () -> !table
  %far = "tf.HashTable"() {key_dtype = i64, value_dtype = i64, shared_name = "t", device = "/job:ps"} : () -> !table
  %0 = "tf.LookupTableSize"(%private) : (!table) -> !n
  "tf.InitializeTable"(%private, %keys, %keys) : (!table, !keys, !keys) -> ()
  %1 = "tf.LookupTableSize"(%private) : (!table) -> !n
  %2 = "tf.LookupTableSize"(%a) : (!table) -> !n
  %3 = "tf.LookupTableSize"(%b) : (!table) -> !n
  %4 = "tf.LookupTableSize"(%far) : (!table) -> !n
  return %0, %1, %2, %3, %4 : !n, !n, !n, !n, !n
}

// CHECK-LABEL: func @references_are_read_in_place
// CHECK-NEXT: "tf.Identity"
// CHECK-NEXT: %[[DIFFERENCE:.*]] = "tf.Sub"
// CHECK-NEXT: "tf.AddN"
// CHECK-COUNT-2: "tf.AssignAdd"
// CHECK-NEXT: "tf.Identity"
// CHECK-NEXT: "tf.Square"(%[[DIFFERENCE]])
func.func @references_are_read_in_place(%v: !ref, %x: !s) -> (!s, !s, !s, !s) {
  %before = "tf.Identity"(%v) : (!ref) -> !s
  %difference = "tf.Sub"(%v, %x) : (!ref, !s) -> !s
  %copy = "tf.AddN"(%v) : (!ref) -> !s
  %0 = "tf.AssignAdd"(%v, %x) : (!ref, !s) -> !ref
  %1 = "tf.AssignAdd"(%v, %x) : (!ref, !s) -> !ref
  %after = "tf.Identity"(%v) : (!ref) -> !s
  %2 = "tf.Square"(%difference) : (!s) -> !s
  return %before, %after, %copy, %2 : !s, !s, !s, !s
}

// CHECK-LABEL: func @old_variable_of_unknown_shape
// CHECK-NEXT: "tf.Variable"
func.func @old_variable_of_unknown_shape() -> tensor<*x!tf_type.f32ref> {
  %0 = "tf.Variable"() {shape = #tf_type.shape<>} : () -> tensor<*x!tf_type.f32ref>
  return %0 : tensor<*x!tf_type.f32ref>
}

!v = tensor<!tf_type.resource<!s>>

func.func private @read(%v: !v) -> !s {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !s
  return %0 : !s
}

// CHECK-LABEL: func @branch_that_reads
// CHECK-NEXT: "tf.StatefulPartitionedCall"
func.func @branch_that_reads(%v: !v) -> !s {
  %index = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Case"(%index, %v) {branches = [@read], is_stateless = false} : (tensor<i32>, !v) -> !s
  return %0 : !s
}

func.func private @anything(!s) -> !s

// CHECK-LABEL: func @legacy_calls_may_have_effects
// CHECK-COUNT-3: "tf.LegacyCall"
func.func @legacy_calls_may_have_effects(%x: !s) -> (!s, !s) {
  %0 = "tf.LegacyCall"(%x) {f = @anything} : (!s) -> !s
  %1 = "tf.LegacyCall"(%x) {f = @anything} : (!s) -> !s
  %unused = "tf.LegacyCall"(%0) {f = @anything} : (!s) -> !s
  return %0, %1 : !s, !s
}

// CHECK-LABEL: func @functions_may_write_between_reads
// CHECK-COUNT-3: "tf.ReadVariableOp"
func.func @functions_may_write_between_reads(%v: !v, %iterator: tensor<!tf_type.resource>) -> (!s, !s, !s) {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !s
  %called = "tf.LegacyCall"(%0) {f = @anything} : (!s) -> !s
  %1 = "tf.ReadVariableOp"(%v) : (!v) -> !s
  %next = "tf.IteratorGetNext"(%iterator) : (tensor<!tf_type.resource>) -> !s
  %2 = "tf.ReadVariableOp"(%v) : (!v) -> !s
  return %0, %1, %2 : !s, !s, !s
}
