// RUN: tfopt %s -split-input-file -tf-to-stablehlo -verify-diagnostics

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @grows_without_a_bound(%x: tensor<3xf32>, %limit: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it makes a list that grows without a known bound; give the loop a constant maximum_iterations}}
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
func.func @grows_up_to_a_bound(%x: tensor<3xf32>) -> tensor<*xf32> {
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
func.func @is_resized(%x: tensor<3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  // expected-error @+1 {{it may grow its list; give the TensorArray a size, and no dynamic_size}}
  %m = "tf.TensorListSetItem"(%l, %four, %x) {resize_if_index_out_of_bounds = true} : (!list, tensor<i32>, tensor<3xf32>) -> !list
  %0 = "tf.TensorListStack"(%m, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @is_returned(%x: tensor<3xf32>) -> !list {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  %m = "tf.TensorListSetItem"(%l, %one, %x) : (!list, tensor<i32>, tensor<3xf32>) -> !list
  // expected-error @+1 {{it returns a tensor list; stack that first}}
  return %m : !list
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @is_an_input(%l: !list) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it takes a list that is an input, or an item of another list}}
  %0 = "tf.TensorListStack"(%l, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @has_no_item(%x: tensor<3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it requires a known shape for the items of its list}}
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  %0 = "tf.TensorListStack"(%l, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @has_two_shapes(%x: tensor<3xf32>, %y: tensor<2xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it has a list with items of several shapes}}
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  %m = "tf.TensorListSetItem"(%l, %one, %x) : (!list, tensor<i32>, tensor<3xf32>) -> !list
  %n = "tf.TensorListSetItem"(%m, %i, %y) : (!list, tensor<i32>, tensor<2xf32>) -> !list
  %0 = "tf.TensorListStack"(%n, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @has_a_computed_length(%x: tensor<3xf32>, %n: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it requires a constant length for its list}}
  %l = "tf.TensorListReserve"(%any, %n) : (tensor<i32>, tensor<i32>) -> !list
  %m = "tf.TensorListSetItem"(%l, %one, %x) : (!list, tensor<i32>, tensor<3xf32>) -> !list
  %0 = "tf.TensorListStack"(%m, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<*xf32>>>
func.func @is_reserved_and_pushed(%x: tensor<3xf32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{it has a list whose length changes}}
  %l = "tf.TensorListReserve"(%any, %four) : (tensor<i32>, tensor<i32>) -> !list
  %m = "tf.TensorListPushBack"(%l, %x) : (!list, tensor<3xf32>) -> !list
  %0 = "tf.TensorListStack"(%m, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
