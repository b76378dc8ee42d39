// RUN: tfopt %s -split-input-file -tf-tpu-identity-pruning | FileCheck %s

// CHECK-LABEL: func @prunes_at_every_depth
// CHECK-SAME: (%[[A:.*]]: tensor<f32>, %[[P:.*]]: tensor<i1>)
// CHECK-NOT: tf.Identity
// CHECK: "tf.IfRegion"(%[[P]])
// CHECK-NEXT: "tf.Yield"(%[[A]])
// CHECK-NOT: tf.Identity
// CHECK: "tf.Yield"(%[[A]])
func.func @prunes_at_every_depth(%a: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %0 = "tf_device.cluster"() ({
    %1:2 = "tf.IdentityN"(%p, %a) {_XlaSharding = ""} : (tensor<i1>, tensor<f32>) -> (tensor<i1>, tensor<f32>)
    %2 = "tf.IfRegion"(%1#0) ({
      %3 = "tf.Identity"(%1#1) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
      "tf.Yield"(%3) : (tensor<f32>) -> ()
    }, {
      "tf.Yield"(%1#1) : (tensor<f32>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
    tf_device.return %2 : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @keeps_those_around_a_cluster
// CHECK-NEXT: %[[IN:.*]] = "tf.Identity"
// CHECK-NEXT: %[[CLUSTER:.*]] = "tf_device.cluster"
// CHECK-NEXT: tf_device.return %[[IN]]
// CHECK: "tf.Identity"(%[[CLUSTER]])
func.func @keeps_those_around_a_cluster(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  %1 = "tf_device.cluster"() ({
    tf_device.return %0 : tensor<f32>
  }) : () -> tensor<f32>
  %2 = "tf.Identity"(%1) : (tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

// CHECK-LABEL: func @keeps_an_unpaired_identity_n
// CHECK: "tf.IdentityN"
func.func @keeps_an_unpaired_identity_n(%a: tensor<f32>) {
  "tf_device.cluster"() ({
    %0:2 = "tf.IdentityN"(%a) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
    tf_device.return
  }) : () -> ()
  return
}

// -----

// CHECK-LABEL: func @follows_calls
func.func @follows_calls(%a: tensor<f32>, %p: tensor<i1>) {
  "tf_device.cluster"() ({
    %0 = "tf.PartitionedCall"(%a) {f = @recursive} : (tensor<f32>) -> tensor<f32>
    %1 = func.call @declared(%a) : (tensor<f32>) -> tensor<f32>
    %2 = "tf.If"(%p, %a) {then_branch = @branch, else_branch = @branch, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
    tf_device.return
  }) : () -> ()
  return
}

func.func private @declared(tensor<f32>) -> tensor<f32>

// CHECK-LABEL: func @recursive
// CHECK-NEXT: call @recursive(%arg0)
func.func @recursive(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  %1 = call @recursive(%0) : (tensor<f32>) -> tensor<f32>
  %2 = call @leaf(%1) : (tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

// CHECK-LABEL: func @leaf
// CHECK-NEXT: return %arg0
func.func @leaf(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @branch
// CHECK-NEXT: "tf.Identity"
func.func @branch(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @a_return_keeps_its_cast(%a: tensor<2xf32>) {
  "tf_device.cluster"() ({
    %0 = func.call @widen(%a) : (tensor<2xf32>) -> tensor<*xf32>
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func @widen
// CHECK-NEXT: "tf.Identity"
func.func @widen(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Identity"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
