// RUN: tfopt %s -tf-tpu-merge-variables-with-execute -split-input-file -verify-diagnostics

func.func @stray_resource(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    // expected-error @below {{operand #1 is a resource that was neither read nor written to}}
    %e = "tf.TPUExecute"(%a, %w, %key) : (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return
}
