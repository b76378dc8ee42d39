// RUN: tfopt %s -split-input-file -tf-lists-to-buffers -check-results | FileCheck %s

!list = tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-LABEL: func @takes_the_shape_of_an_item
// CHECK-SAME: -> tensor<4x3xf32>
// CHECK-NOT: TensorList
// CHECK: "tf.XlaDynamicUpdateSlice"
// CHECK-NOT: TensorList
func.func @takes_the_shape_of_an_item(%x: tensor<3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  %m = "tf.TensorListSetItem"(%l, %one, %x) : (!list, tensor<i32>, tensor<3xf32>) -> !list
  %0 = "tf.TensorListStack"(%m, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-LABEL: func @takes_its_capacity_from_the_loop
// CHECK: "tf.WhileRegion"
// CHECK-NEXT: ^bb0({{.*}}tensor<5x3xf32>
// CHECK-NOT: TensorList
func.func @takes_its_capacity_from_the_loop(%x: tensor<3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %limit = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %empty = "tf.EmptyTensorList"(%any, %any) : (tensor<i32>, tensor<i32>) -> !list
  %loop:2 = "tf.WhileRegion"(%zero, %empty) ({
  ^bb0(%i: tensor<i32>, %l: !list):
    %more = "tf.Less"(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %l: !list):
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %longer = "tf.TensorListPushBack"(%l, %x) : (!list, tensor<3xf32>) -> !list
    "tf.Yield"(%next, %longer) : (tensor<i32>, !list) -> ()
  }) {is_stateless = true} : (tensor<i32>, !list) -> (tensor<i32>, !list)
  %rest, %last = "tf.TensorListPopBack"(%loop#1, %any) : (!list, tensor<i32>) -> (!list, tensor<*xf32>)
  return %last : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-LABEL: func @splits_and_concatenates
// CHECK-NEXT: return %arg0 : tensor<4x3xf32>
func.func @splits_and_concatenates(%x: tensor<4x3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %lengths = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi64>} : () -> tensor<2xi64>
  %none = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  %l = "tf.TensorListSplit"(%x, %any, %lengths) {element_dtype = f32, shape_type = i32} : (tensor<4x3xf32>, tensor<i32>, tensor<2xi64>) -> !list
  %0:2 = "tf.TensorListConcatV2"(%l, %any, %none) {element_dtype = f32, shape_type = i32} : (!list, tensor<i32>, tensor<0xi64>) -> (tensor<*xf32>, tensor<*xi64>)
  return %0#0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @unwraps_an_optional
// CHECK-NOT: Optional
// CHECK: "tf.IfRegion"
// CHECK-NOT: Optional
func.func @unwraps_an_optional(%p: tensor<i1>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %maybe = "tf.IfRegion"(%p) ({
    %e = "tf.Exp"(%x) : (tensor<3xf32>) -> tensor<3xf32>
    %some = "tf.OptionalFromValue"(%e) : (tensor<3xf32>) -> tensor<!tf_type.variant>
    "tf.Yield"(%some) : (tensor<!tf_type.variant>) -> ()
  }, {
    %none = "tf.OptionalNone"() : () -> tensor<!tf_type.variant>
    "tf.Yield"(%none) : (tensor<!tf_type.variant>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<!tf_type.variant>
  %0 = "tf.IfRegion"(%p) ({
    %e = "tf.OptionalGetValue"(%maybe) : (tensor<!tf_type.variant>) -> tensor<3xf32>
    "tf.Yield"(%e) : (tensor<3xf32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func @parts_optionals_of_two_types
// CHECK-NOT: Optional
// CHECK: return
func.func @parts_optionals_of_two_types(%p: tensor<i1>, %x: tensor<3xf32>, %n: tensor<i32>) -> tensor<*xf32> {
  %either = "tf.IfRegion"(%p) ({
    %some = "tf.OptionalFromValue"(%x) : (tensor<3xf32>) -> tensor<!tf_type.variant>
    "tf.Yield"(%some) : (tensor<!tf_type.variant>) -> ()
  }, {
    %some = "tf.OptionalFromValue"(%n) : (tensor<i32>) -> tensor<!tf_type.variant>
    "tf.Yield"(%some) : (tensor<!tf_type.variant>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<!tf_type.variant>
  %0 = "tf.IfRegion"(%p) ({
    %held = "tf.OptionalGetValue"(%either) : (tensor<!tf_type.variant>) -> tensor<*xf32>
    "tf.Yield"(%held) : (tensor<*xf32>) -> ()
  }, {
    %held = "tf.OptionalGetValue"(%either) : (tensor<!tf_type.variant>) -> tensor<*xi32>
    %scale = "tf.Cast"(%held) : (tensor<*xi32>) -> tensor<*xf32>
    %scaled = "tf.Mul"(%x, %scale) : (tensor<3xf32>, tensor<*xf32>) -> tensor<*xf32>
    "tf.Yield"(%scaled) : (tensor<*xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @reserves_by_a_length_in_its_own_family
// CHECK-NOT: TensorList
// CHECK: return
!list = tensor<!tf_type.variant<tensor<3xf32>>>
func.func @reserves_by_a_length_in_its_own_family(%x: tensor<4x3xf32>) -> tensor<*xf32> {
  %shape = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %rows = "tf.TensorListFromTensor"(%x, %shape) : (tensor<4x3xf32>, tensor<1xi32>) -> !list
  %length = "tf.TensorListLength"(%rows) : (!list) -> tensor<i32>
  %zeros = "tf.TensorListReserve"(%shape, %length) : (tensor<1xi32>, tensor<i32>) -> !list
  %sum = "tf.AddN"(%rows, %zeros) : (!list, !list) -> !list
  %0 = "tf.TensorListStack"(%sum, %shape) : (!list, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @keeps_an_optional_that_is_asked
// CHECK-NEXT: "tf.OptionalFromValue"
// CHECK-NEXT: "tf.OptionalHasValue"
func.func @keeps_an_optional_that_is_asked(%x: tensor<3xf32>) -> tensor<i1> {
  %some = "tf.OptionalFromValue"(%x) : (tensor<3xf32>) -> tensor<!tf_type.variant>
  %0 = "tf.OptionalHasValue"(%some) : (tensor<!tf_type.variant>) -> tensor<i1>
  return %0 : tensor<i1>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-LABEL: func @keeps_a_list_that_is_resized
// CHECK: "tf.TensorListReserve"
// CHECK: "tf.TensorListSetItem"{{.*}}tfopt.obstacle
func.func @keeps_a_list_that_is_resized(%x: tensor<3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  %m = "tf.TensorListSetItem"(%l, %four, %x) {resize_if_index_out_of_bounds = true} : (!list, tensor<i32>, tensor<3xf32>) -> !list
  %0 = "tf.TensorListStack"(%m, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
