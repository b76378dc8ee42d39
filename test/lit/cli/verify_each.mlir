// RUN: not tfopt %s -tf-drop-while-shape-invariant 2>&1 | FileCheck %s --check-prefix=ON
// RUN: tfopt %s -tf-drop-while-shape-invariant -verify-each=false | FileCheck %s --check-prefix=OFF

// Every function gets its turn, even after one has failed.
// ON: :[[@LINE+7]]:8: error: 'tf.WhileRegion' op input type
// ON: :[[@LINE+17]]:8: error: 'tf.WhileRegion' op input type

// Only the generic form can show invalid IR.
// OFF: "func.return"() : () -> ()

func.func @first(%a: tensor<2xf32>, %more: tensor<i1>) {
  %0 = "tf.WhileRegion"(%a) ({
  ^bb0(%x: tensor<?xf32>):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<?xf32>):
    "tf.Yield"(%x) : (tensor<?xf32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<2xf32>) -> tensor<3xf32>
  return
}

func.func @second(%a: tensor<2xf32>, %more: tensor<i1>) {
  %0 = "tf.WhileRegion"(%a) ({
  ^bb0(%x: tensor<?xf32>):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<?xf32>):
    "tf.Yield"(%x) : (tensor<?xf32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<2xf32>) -> tensor<3xf32>
  return
}
