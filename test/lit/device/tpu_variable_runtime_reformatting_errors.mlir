// RUN: tfopt %s -tf-tpu-variable-runtime-reformatting -split-input-file -verify-diagnostics

!v = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @not_a_proto(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      // expected-error @below {{has a 'metadata' that is not a TPUCompileMetadataProto}}
      %0:2 = "tf._TPUCompileMlir"() {metadata = "w", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @too_few_arguments(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      // expected-error @below {{has 'metadata' for 0 arguments, but the program uses argument 0}}
      %0:2 = "tf._TPUCompileMlir"() {metadata = "", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @huge_update(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        // expected-error @below {{needs a 32-bit 'device_var_updates_indices' entry for each variable read}}
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [4294967296]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @no_first_core(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    // expected-error @below {{has no 'TPU_REPLICATED_CORE_0' among its 'devices'}}
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {HOST = ["h0", "h1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}
