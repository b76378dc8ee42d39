// RUN: not tfopt %s -tf-drop-while-shape-invariant 2>&1 | FileCheck %s

// CHECK: error: 'tf.WhileRegion' op input type tensor<2xf32> is incompatible with result type
// CHECK: note: that is in the output of the pass 'tf-drop-while-shape-invariant', which cannot take this input
func.func @grows(%a: tensor<2xf32>, %more: tensor<i1>) {
  %0 = "tf.WhileRegion"(%a) ({
  ^bb0(%x: tensor<?xf32>):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<?xf32>):
    "tf.Yield"(%x) : (tensor<?xf32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<2xf32>) -> tensor<3xf32>
  return
}
