func.func @first(%x: tensor<20xi32>) -> tensor<20xi32> {
  %c = "tf.Const"() {value = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]> : tensor<20xi32>} : () -> tensor<20xi32>
  %0 = "tf.IdentityN"(%x) : (tensor<20xi32>) -> tensor<20xi32>
  %1 = "tf.AddV2"(%0, %c) : (tensor<20xi32>, tensor<20xi32>) -> tensor<20xi32>
  %2 = "tf.Abs"(%c) {_trigger, _note = "say \"hi\" \\N <b>"} : (tensor<20xi32>) -> tensor<20xi32>
  %3 = "tf.Mul"(%1, %2) : (tensor<20xi32>, tensor<20xi32>) -> tensor<20xi32>
  %4 = call @second(%3) : (tensor<20xi32>) -> tensor<20xi32>
  return %4 : tensor<20xi32>
}

func.func @second(%x: tensor<20xi32>) -> tensor<20xi32> {
  %0 = tf_executor.graph {
    %a = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %b:2 = tf_executor.island(%a) wraps "tf.Neg"(%x) : (tensor<20xi32>) -> tensor<20xi32>
    tf_executor.fetch %b#0 : tensor<20xi32>
  }
  return %0 : tensor<20xi32>
}
