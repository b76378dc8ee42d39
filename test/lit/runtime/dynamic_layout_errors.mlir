// RUN: tfopt %s -tf-tpu-dynamic-layout-pass -split-input-file -verify-diagnostics

func.func @garbage(%it: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %x: tensor<f32>) {
  %k:2 = "tf_device.launch"() ({
    // expected-error @below {{has a 'metadata' that is not a TPUCompileMetadataProto}}
    %c:2 = "tf._TPUCompileMlir"() {metadata = "\0A\09"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  %a = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%x, %a, %k#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "/device:TPU:0"} : () -> tensor<f32>
  return
}

// -----

func.func @too_few_arguments(%it: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %x: tensor<f32>) {
  %k:2 = "tf_device.launch"() ({
    // expected-error @below {{has 'metadata' for 1 arguments on core 0, but the program uses argument 1}}
    %c:2 = "tf._TPUCompileMlir"() {metadata = "\0A\00\20\01"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  %a = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%x, %a, %k#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "/device:TPU:0"} : () -> tensor<f32>
  return
}
