// RUN: tfopt %s -tf-merge-control-flow | FileCheck %s

!t = tensor<f32>

// CHECK-LABEL: func @merges
// CHECK: %[[IF:.*]]:2 = "tf.IfRegion"(%arg1) <{is_stateless = true}>
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
// CHECK-NEXT: %[[COS:.*]] = "tf.Cos"(%[[SIN]])
// CHECK-NEXT: "tf.Yield"(%[[SIN]], %[[COS]])
// CHECK-NEXT: }, {
// CHECK-NEXT: "tf.Yield"(%arg0, %arg0)
// CHECK-NEXT: })
// CHECK-NEXT: %[[NEG:.*]] = "tf.Neg"(%[[IF]]#0)
// CHECK-NEXT: tf_device.return %[[NEG]], %[[IF]]#1
func.func @merges(%x: !t, %p: tensor<i1>) {
  %0:2 = "tf_device.cluster"() ({
    %a = "tf.IfRegion"(%p) ({
      %1 = "tf.Sin"(%x) : (!t) -> !t
      "tf.Yield"(%1) : (!t) -> ()
    }, {
      "tf.Yield"(%x) : (!t) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> !t
    %b = "tf.Neg"(%a) : (!t) -> !t
    %c = "tf.IfRegion"(%p) ({
      %1 = "tf.Cos"(%a) : (!t) -> !t
      "tf.Yield"(%1) : (!t) -> ()
    }, {
      "tf.Yield"(%a) : (!t) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> !t
    tf_device.return %b, %c : !t, !t
  }) : () -> (!t, !t)
  return
}

// CHECK-LABEL: func @through_a_third_op
// CHECK: "tf.IfRegion"
// CHECK: "tf.Neg"
// CHECK: "tf.IfRegion"
func.func @through_a_third_op(%x: !t, %p: tensor<i1>) {
  "tf_device.cluster"() ({
    %a = "tf.IfRegion"(%p) ({
      "tf.Yield"(%x) : (!t) -> ()
    }, {
      "tf.Yield"(%x) : (!t) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> !t
    %b = "tf.Neg"(%a) : (!t) -> !t
    %c = "tf.IfRegion"(%p) ({
      "tf.Yield"(%b) : (!t) -> ()
    }, {
      "tf.Yield"(%x) : (!t) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> !t
    tf_device.return
  }) : () -> ()
  return
}
