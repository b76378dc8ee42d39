// RUN: tfopt %s -tf-tpu-variable-runtime-reformatting | FileCheck %s --implicit-check-not=TPUReshardVariables

!v = tensor<!tf_type.resource<tensor<f32>>>
!status = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>
!wide = tensor<!tf_type.resource<tensor<i64>>>
!bare = tensor<!tf_type.resource>

// The third variable is not mirrored. The second is not updated, so its index is -1.
// CHECK-LABEL: func @reformats(
// CHECK-NEXT: %[[S0:.*]] = "tf.VarHandleOp"() <{container = "", shared_name = "VariablesFormatState_{{[0-9]+}}"}> {device = "t0"} : () -> tensor<!tf_type.resource<tensor<2x!tf_type.string>>>
// CHECK-NEXT: %[[S1:.*]] = "tf.VarHandleOp"{{.*}}device = "t1"
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: %[[PROGRAM:.*]]:2 = "tf_device.launch"
// CHECK-NEXT: metadata = "\0A\06\08\010\02@\01\0A\0F\08\010\02@\FF\FF\FF\FF\FF\FF\FF\FF\FF\01\0A\02\08\01"
// CHECK: tf_device.replicate([%arg0, %arg1] as %[[X:[a-z0-9]+]]: {{.*}}, [%[[S0]], %[[S1]]] as %[[STATE:[a-z0-9]+]]: {{.*}}) {devices = {{.*}}, n = 2 : i32}
// CHECK-NEXT: %[[COPY:.*]] = "tf.Identity"(%[[X]])
// CHECK-NEXT: "tf.IdentityN"
// CHECK-NEXT: "tf_device.launch"() <{device = "core"}>
// CHECK-NEXT: "tf.TPUReshardVariables"(%[[COPY]], %{{[a-z0-9]+}}, %[[PROGRAM]]#1, %[[STATE]])
// CHECK: "tf.TPUExecuteAndUpdateVariables"
// CHECK: %[[DEFAULT:.*]] = "tf.Const"() <{value = dense<""> : tensor<3x!tf_type.string>}>
// CHECK-NEXT: tf_device.replicate([%arg0, %arg1] as %[[X:[a-z0-9]+]]: {{.*}}, [%[[S0]], %[[S1]]] as %[[STATE:[a-z0-9]+]]: {{.*}}, %arg2 as %[[PACKED:[a-z0-9]+]]:
// CHECK-NEXT: "tf_device.launch"() <{device = "core"}>
// CHECK-NEXT: "tf.TPUReshardVariables"(%[[X]], %[[PACKED]], %[[DEFAULT]], %[[STATE]])
func.func @reformats(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\0A\02\08\01\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    %alias = "tf.Identity"(%c) : (!v) -> !v
    %local = "tf.Handle"() : () -> !v
    tf_device.replicate([%a, %b] as %x: !v, %alias as %packed: !v, %local as %other: !v) {_mirrored_variable_indices = [0, 1], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      %copy = "tf.Identity"(%x) : (!v) -> !v
      %key = "tf.IdentityN"(%program#1) : (!key) -> !key
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%copy, %packed, %other, %key) {device_var_reads_indices = [0, 1, 2], device_var_updates_indices = [1, -1, 2]} : (!v, !v, !v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// An index of 0 is left out.
// CHECK-LABEL: func @without_devices_only_the_metadata_changes(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\04\08\010\02"
func.func @without_devices_only_the_metadata_changes(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [0]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @marked_before(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\040\02@\01"
func.func @marked_before(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\30\02", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @no_mirrored_indices(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @no_mirrored_indices(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @two_replicates(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @two_replicates(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    tf_device.replicate {n = 2 : i32} {}
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @two_executes(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @two_executes(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf.TPUExecuteAndUpdateVariables"(%program#1) {device_var_reads_indices = [], device_var_updates_indices = []} : (!key) -> ()
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @no_launch(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @no_launch(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @key_from_elsewhere(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @key_from_elsewhere(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    %key = "tf.Key"() : () -> !key
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %key) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @used_twice_in_the_replicate(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @used_twice_in_the_replicate(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf.Use"(%x) : (!v) -> ()
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @used_elsewhere_in_the_loop(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @used_elsewhere_in_the_loop(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Use"(%b) : (!v) -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @defined_in_the_loop(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @defined_in_the_loop(%a: !v, %b: !v, %c: !v, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    %local = "tf.Handle"() : () -> !v
    tf_device.replicate([%a, %local] as %x: !v) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!v, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @wide_elements(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @wide_elements(%a: !wide, %b: !wide, %c: !wide, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !wide) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!wide, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

// CHECK-LABEL: func @no_subtype(
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: metadata = "\0A\02\08\01"
func.func @no_subtype(%a: !bare, %b: !bare, %c: !bare, %go: tensor<i1>) {
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %program:2 = "tf_device.launch"() ({
      %0:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01", mlir_module = ""} : () -> (!status, !key)
      tf_device.return %0#0, %0#1 : !status, !key
    }) {device = "host"} : () -> (!status, !key)
    tf_device.replicate([%a, %b] as %x: !bare) {_mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["t0", "t1"]}, n = 2 : i32} {
      "tf_device.launch"() ({
        "tf.TPUExecuteAndUpdateVariables"(%x, %program#1) {device_var_reads_indices = [0], device_var_updates_indices = [1]} : (!bare, !key) -> ()
        tf_device.return
      }) {device = "core"} : () -> ()
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}
