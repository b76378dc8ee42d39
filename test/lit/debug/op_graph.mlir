// RUN: tfopt %s -view-op-graph -o %t 2>&1 | FileCheck %s --implicit-check-not=tf_executor.island
// RUN: tfopt %s -view-op-graph='output=%t.dot print-attrs=false print-result-types=false' -o %t
// RUN: FileCheck %s --check-prefix=BARE < %t.dot

// CHECK: digraph G {
// CHECK: [[X:v[0-9]+]] [label = "arg0\ntensor<f32>", shape = ellipse];
// CHECK: [[FIRST:v[0-9]+]] [label = "tf.NoOp\n_text: \"\\\\N &amp;\\22\""];
// CHECK: [[NEG:v[0-9]+]] [label = "tf.Neg\ntensor<f32>"];
// CHECK: [[FIRST]] -> [[NEG]] [style = dashed];
// CHECK-NEXT: [[X]] -> [[NEG]];
// BARE: [label = "tf.NoOp"];
// BARE: [label = "tf.Neg"];
func.func @f(%x: tensor<f32>) {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.NoOp"() {_text = "\\N &\""} : () -> ()
    %b:2 = tf_executor.island(%a) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  }
  return
}
