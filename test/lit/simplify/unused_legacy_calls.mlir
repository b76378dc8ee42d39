// RUN: tfopt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @only_an_idle_callee_is_not_called
// CHECK-NEXT: "tf.LegacyCall"(%arg0) <{f = @prints}>
// CHECK-NEXT: "tf.LegacyCall"(%arg0) <{f = @calls}>
// CHECK-NEXT: return
func.func @only_an_idle_callee_is_not_called(%x: tensor<!tf_type.string>) {
  %0 = "tf.LegacyCall"(%x) {f = @idle} : (tensor<!tf_type.string>) -> tensor<i32>
  "tf.LegacyCall"(%x) {f = @prints} : (tensor<!tf_type.string>) -> ()
  "tf.LegacyCall"(%x) {f = @calls} : (tensor<!tf_type.string>) -> ()
  return
}

func.func private @idle(%x: tensor<!tf_type.string>) -> tensor<i32> {
  %0 = "tf.Size"(%x) : (tensor<!tf_type.string>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func private @prints(%x: tensor<!tf_type.string>) {
  "tf.PrintV2"(%x) : (tensor<!tf_type.string>) -> ()
  return
}

func.func private @calls(%x: tensor<!tf_type.string>) {
  "tf.LegacyCall"(%x) {f = @prints} : (tensor<!tf_type.string>) -> ()
  return
}
