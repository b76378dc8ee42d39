// RUN: tfopt %s -split-input-file -tfl-lower-static-tensor-list | FileCheck %s --check-prefixes=CHECK,SLICED
// RUN: tfopt %s -split-input-file -tfl-lower-static-tensor-list=enable-dynamic-update-slice | FileCheck %s --check-prefixes=CHECK,UPDATED

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @get_and_length(
// CHECK-NEXT: "tf.Gather"(%arg0, %arg2) <{validate_indices = true}>
// CHECK-NEXT: %[[SHAPE:.*]] = "tf.Shape"(%arg0) : {{.*}} -> tensor<2xi32>
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant dense<0>
// CHECK-NEXT: "tf.Gather"(%[[SHAPE]], %[[ZERO]])
func.func @get_and_length(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %0 = "tf.TensorListGetItem"(%l, %i, %shape) : (!l, !i, !s) -> !e
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @reserve(
// CHECK: "tf.ExpandDims"(%arg2,
// CHECK: "tf.Concat"{{.*}} -> tensor<2xi32>
// CHECK: "tf.Fill"{{.*}} -> tensor<?x2xf32>
func.func @reserve(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListReserve"(%shape, %i) : (!s, !i) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @reserve_a_constant_count(
// CHECK: arith.constant dense<3> : tensor<1xi32>
// CHECK: "tf.Fill"{{.*}} -> tensor<3x2xf32>
func.func @reserve_a_constant_count(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %l = "tf.TensorListReserve"(%shape, %n) : (!s, !i) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!s = tensor<1xi32>
!r = tensor<3x2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @reserve_unranked(
// CHECK: "tf.Concat"{{.*}} -> tensor<?xi32>
// CHECK: "tf.Fill"{{.*}} -> tensor<*xf32>
func.func @reserve_unranked(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListReserve"(%shape, %i) : (!s, !i) -> tensor<!tf_type.variant<!u>>
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @empty_and_push(
// CHECK: "tf.Fill"{{.*}} -> tensor<0x2xf32>
// CHECK: "tf.ExpandDims"{{.*}} -> tensor<1x2xf32>
// CHECK-NEXT: "tf.Concat"{{.*}} -> tensor<?x2xf32>
func.func @empty_and_push(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.EmptyTensorList"(%shape, %i) : (!s, !i) -> !l
  %m = "tf.TensorListPushBack"(%l, %x) : (!l, !e) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @shape_from_an_item(
// CHECK-NEXT: "tf.Shape"(%arg3) : (tensor<2xf32>) -> tensor<?xi32>
func.func @shape_from_an_item(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListReserve"(%i, %i) : (!i, !i) -> !l
  %m = "tf.TensorListSetItem"(%l, %i, %x) : (!l, !i, !e) -> !l
  return
}

// -----

!i = tensor<i32>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>

// CHECK-LABEL: func @shape_from_a_later_item(
// CHECK-NEXT: arith.constant dense<2> : tensor<1xi32>
func.func @shape_from_a_later_item(%i: !i) {
  %l = "tf.TensorListReserve"(%i, %i) : (!i, !i) -> !l
  %x = "tf.Make"() : () -> !e
  %m = "tf.TensorListSetItem"(%l, %i, %x) : (!l, !i, !e) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @shape_from_a_loop(
// CHECK-NEXT: arith.constant dense<2> : tensor<1xi32>
// CHECK: "tf.While"{{.*}}}> : (tensor<?x2xf32>) -> tensor<?x2xf32>
// CHECK: func @cond(%arg0: tensor<?x2xf32>) -> tensor<i32>
func.func @shape_from_a_loop(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListReserve"(%i, %i) : (!i, !i) -> !l
  %r = "tf.While"(%l) {cond = @cond, body = @body, is_stateless = true, T = []} : (!l) -> !l
  return
}

func.func @cond(%l: !l) -> !i {
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return %length : !i
}

func.func @body(%l: !l) -> !l {
  %x = "tf.Const"() {value = dense<1.0> : !e} : () -> !e
  %i = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %m = "tf.TensorListSetItem"(%l, %i, %x) : (!l, !i, !e) -> !l
  return %m : !l
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @set(
// CHECK-NEXT: "tf.Rank"(%arg3)
// SLICED: %[[HEAD:.*]] = "tf.Slice"(%arg0,
// SLICED: %[[TAIL:.*]] = "tf.Slice"(%arg0,
// CHECK: %[[ROW:.*]] = "tf.ExpandDims"(%arg3,
// SLICED-NEXT: "tf.Concat"(%{{.*}}, %[[HEAD]], %[[ROW]], %[[TAIL]]) : {{.*}} -> tensor<3x2xf32>
// UPDATED-NEXT: "tf.XlaDynamicUpdateSlice"(%arg0, %[[ROW]],
func.func @set(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %m = "tf.TensorListSetItem"(%l, %i, %x) : (!l, !i, !e) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @stack(
// CHECK-NEXT: "tf.Use"(%arg0)
// CHECK: "tf.Reshape"(%arg0, {{.*}} -> tensor<3x2xf32>
func.func @stack(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %0 = "tf.TensorListStack"(%l, %shape) : (!l, !s) -> !r
  "tf.Use"(%0) : (!r) -> ()
  %known = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %1 = "tf.TensorListStack"(%l, %known) {num_elements = 3} : (!l, !s) -> !u
  return
}

// -----

!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @concatenate(
// CHECK: %[[ROWS:.*]]:3 = "tf.Unpack"(%arg0) <{axis = 0 : i64}>
// CHECK: "tf.Concat"(%{{.*}}, %[[ROWS]]#0, %[[ROWS]]#1, %[[ROWS]]#2) : {{.*}} -> tensor<?xf32>
// CHECK-NEXT: arith.constant dense<0> : tensor<0xi64>
func.func @concatenate(%rows: !r) {
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %dims = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %0:2 = "tf.TensorListConcatV2"(%l, %shape, %dims) : (!l, !s, tensor<0xi64>) -> (tensor<?xf32>, tensor<0xi64>)
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @resize(
// CHECK: "tf.Greater"
// CHECK: "tf.If"{{.*}}else_branch = @cond_false, is_stateless = true, then_branch = @cond_true}>
// CHECK: else_branch = @cond_false_1, is_stateless = true, then_branch = @cond_true_0}>
// CHECK: else_branch = @cond_false_2, is_stateless = true, then_branch = @cond_true_1}>
// CHECK: func private @cond_true_1(
// CHECK: "tf.Fill"
// CHECK: "tf.Concat"{{.*}} -> tensor<?x2xf32>
// CHECK: func private @cond_false_2(
// CHECK: "tf.Slice"{{.*}} -> tensor<?x2xf32>
// CHECK: func private @cond_true_0(
func.func @resize(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %0 = "tf.TensorListResize"(%l, %i) : (!l, !i) -> !l
  %1 = "tf.TensorListResize"(%l, %i) : (!l, !i) -> !l
  %2 = "tf.TensorListResize"(%l, %i) : (!l, !i) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @constant(
// CHECK-NEXT: "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]>
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf.Pack"{{.*}} -> tensor<2x2xf32>
func.func @constant(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.Const"() {value = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F56415249414E542074656E736F725F7368617065207B207D2074656E736F725F636F6E74656E743A2022455C6E5C30323674656E736F72666C6F773A3A54656E736F724C6973745C3032325C3030335C3030305C3030315C3030305C3033325C3032325C3031305C3030315C3032325C3030345C3032325C3030325C3031305C3030322A5C3031305C3030305C3030305C3230303F5C3030305C3030305C303030405C3033325C3032325C3031305C3030315C3032325C3030345C3032325C3030325C3031305C3030322A5C3031305C3030305C30303040405C3030305C3030305C3230304022"> : tensor<!tf_type.variant>} : () -> !l
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @empty_constant(
// CHECK-NEXT: "tf.Const"() <{value = dense<> : tensor<0x2xf32>}>
func.func @empty_constant(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.Const"() {value = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F56415249414E542074656E736F725F7368617065207B207D2074656E736F725F636F6E74656E743A20225C3033355C6E5C30323674656E736F72666C6F773A3A54656E736F724C6973745C3032325C3030335C3030305C3030315C30303022"> : tensor<!tf_type.variant>} : () -> !l
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @identities(
// CHECK-NEXT: "tf.Identity"(%arg0) {kept} : (tensor<3x2xf32>)
// CHECK-NEXT: "tf.Identity"(%0) : (tensor<3x2xf32>)
func.func @identities(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %0 = "tf.Identity"(%l) {kept} : (!l) -> !l
  %1 = "tf.StopGradient"(%0) {lost} : (!l) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @folding_comes_first(
// CHECK-NEXT: "tf.Const"() <{value = dense<2> : tensor<1xi32>}>
func.func @folding_comes_first(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %0 = "tf.TensorListElementShape"(%l) : (!l) -> !s
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>
!b = tensor<!tf_type.variant>

// CHECK-LABEL: func @loop_that_resizes(
// CHECK: "tf.While"{{.*}} -> tensor<*xf32>
// CHECK: func @cond(%arg0: tensor<*xf32>)
// CHECK: func @body(%arg0: tensor<*xf32>) -> tensor<*xf32>
func.func @loop_that_resizes(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %r = "tf.While"(%l) {cond = @cond, body = @body, is_stateless = true, T = []} : (!l) -> !l
  return
}

func.func @cond(%l: !l) -> !i {
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return %length : !i
}

func.func @body(%l: !l) -> !l {
  %x = "tf.Const"() {value = dense<1.0> : !e} : () -> !e
  %m = "tf.TensorListPushBack"(%l, %x) : (!l, !e) -> !b
  return %l : !l
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @branches(
// CHECK: "tf.If"{{.*}} -> tensor<3x2xf32>
// CHECK: func @body(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32>
func.func @branches(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %r = "tf.If"(%p, %l) {then_branch = @body, else_branch = @body, is_stateless = true} : (!p, !l) -> !l
  return
}

func.func @body(%l: !l) -> !l {
  %x = "tf.Const"() {value = dense<1.0> : !e} : () -> !e
  %i = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %m = "tf.TensorListSetItem"(%l, %i, %x) : (!l, !i, !e) -> !l
  return %m : !l
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>
!b = tensor<!tf_type.variant>

// CHECK-LABEL: func @branches_that_resize(
// CHECK: "tf.If"{{.*}} -> tensor<*xf32>
// CHECK: func @body(%arg0: tensor<*xf32>) -> tensor<*xf32>
func.func @branches_that_resize(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %r = "tf.If"(%p, %l) {then_branch = @body, else_branch = @body, is_stateless = true} : (!p, !l) -> !l
  return
}

func.func @body(%l: !l) -> !l {
  %x = "tf.Const"() {value = dense<1.0> : !e} : () -> !e
  %i = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %0 = "tf.TensorListPushBack"(%l, %x) : (!l, !e) -> !b
  %m = "tf.Identity"(%0) : (!b) -> !l
  return %m : !l
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// CHECK-LABEL: func @region_loop(
// CHECK-NEXT: "tf.WhileRegion"(%arg0)
// CHECK-NEXT: ^bb0(%{{.*}}: tensor<*xf32>)
// CHECK: }) : (tensor<3x2xf32>) -> tensor<*xf32>
func.func @region_loop(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
  %r = "tf.WhileRegion"(%l) ({
  ^bb0(%a: !l):
    "tf.Yield"(%p) : (!p) -> ()
  }, {
  ^bb0(%a: !l):
    "tf.Yield"(%a) : (!l) -> ()
  }) {is_stateless = false} : (!l) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!s = tensor<1xi32>
!r = tensor<3x2xf32>
!b = tensor<!tf_type.variant>

// CHECK-LABEL: func @no_lists_at_all(
// CHECK-NEXT: "tf.Make"() : () -> tensor<!tf_type.variant>
func.func @no_lists_at_all(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
  %0 = "tf.Make"() : () -> !b
  return
}
