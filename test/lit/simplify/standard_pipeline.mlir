// RUN: tfopt %s -tf-standard-pipeline | FileCheck %s --check-prefixes=CHECK,CALL
// RUN: tfopt %s -tf-standard-pipeline=enable-inliner | FileCheck %s --check-prefixes=CHECK,INLINED

!u = tensor<*xf32>

module attributes {tf.versions = {producer = 2000 : i32}} {
  // CHECK-LABEL: func @main
  // CHECK-SAME: -> tensor<3xf32>
  // CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
  // CHECK-NEXT: %[[SUM:.*]] = "tf.AddV2"(%[[SIN]], %[[SIN]])
  // CALL-NEXT: "tf.PartitionedCall"(%[[SUM]])
  // INLINED-NEXT: "tf.Cos"(%[[SUM]])
  // CHECK-NEXT: return
  func.func @main(%x: tensor<3xf32>) -> !u attributes {tf.entry_function = {inputs = "x", outputs = "r"}} {
    %0 = tf_executor.graph {
      %unfetched = tf_executor.island wraps "tf.Work"() {f = @unused} : () -> ()
      %a, %ca = tf_executor.island wraps "tf.Sin"(%x) : (tensor<3xf32>) -> !u
      %b, %cb = tf_executor.island wraps "tf.Sin"(%x) : (tensor<3xf32>) -> !u
      %sum, %cs = tf_executor.island wraps "tf.Add"(%a, %b) : (!u, !u) -> !u
      %r, %cr = tf_executor.island wraps "tf.PartitionedCall"(%sum) {f = @callee} : (!u) -> !u
      tf_executor.fetch %r : !u
    }
    return %0 : !u
  }

  // CALL: func private @callee(%{{.*}}: tensor<3xf32>)
  func.func private @callee(%x: !u) -> !u {
    %0 = "tf.Cos"(%x) : (!u) -> !u
    return %0 : !u
  }

  // CHECK-NOT: @unused
  func.func private @unused()
}
