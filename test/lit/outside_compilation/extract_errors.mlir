// RUN: tfopt %s -tf-extract-outside-compilation -split-input-file -verify-diagnostics

func.func @nested_marks() {
  "tf_device.cluster"() ({
    "tf.Outer"() ({
      // expected-error @below {{has an ancestor marked for outside compilation}}
      "tf.Inner"() {_xla_outside_compilation = "0"} : () -> ()
    }) {_xla_outside_compilation = "0"} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

!s = tensor<!tf_type.string>

func.func @string_result(%y: !s) {
  // expected-error @below {{a result with a non-XLA type: 'tensor<!tf_type.string>'}}
  %r = "tf_device.cluster"() ({
    "tf.NoOp"() : () -> ()
    tf_device.return %y : !s
  }) : () -> !s
  return
}

// -----

module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]} {
  func.func @in_another_region() {
    "tf_device.cluster"() ({
      "tf.Outer"() ({
        // expected-error @below {{cannot leave the 'tf.Outer' around it}}
        "tf.Inner"() {_xla_outside_compilation = "0"} : () -> ()
      }) : () -> ()
      tf_device.return
    }) : () -> ()
    return
  }
}

// -----

!s = tensor<!tf_type.string>
!d = tensor<?xf32>

module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]} {
  func.func @shape_from_a_string(%s: !s) {
    "tf_device.cluster"() ({
      // expected-error @below {{that the device cannot supply}}
      %x = "tf.Parse"(%s) {_xla_outside_compilation = "0"} : (!s) -> !d
      %y = "tf.Sin"(%x) : (!d) -> !d
      tf_device.return
    }) : () -> ()
    return
  }
}

// -----

func.func @mixed_mapping() {
  "tf_device.cluster"() ({
    "tf.One"() {_xla_outside_compilation = "0"} : () -> ()
    // expected-error @below {{Cannot mix map_outside_compilation}}
    "tf.Each"() {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @mapped_in_a_branch(%p: tensor<i1>) {
  "tf_device.cluster"() ({
    "tf.IfRegion"(%p) ({
      // expected-error @below {{inside control flow is not implemented}}
      "tf.Each"() {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : () -> ()
      "tf.Yield"() : () -> ()
    }, {
      "tf.Yield"() : () -> ()
    }) {is_stateless = false} : (tensor<i1>) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @unranked() {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %x = "tf.Make"() {_XlaSharding = "a"} : () -> tensor<*xf32>
      // expected-error @below {{must be ranked tensors}}
      "tf.Take"(%x) {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : (tensor<*xf32>) -> ()
      tf_device.return
    }) {num_cores_per_replica = 2} : () -> ()
  }
  return
}

// -----

!i = tensor<i32>

func.func @scalar() {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %x = "tf.Make"() {_XlaSharding = "a"} : () -> !i
      // expected-error @below {{must have rank at least one}}
      "tf.Take"(%x) {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : (!i) -> ()
      tf_device.return
    }) {num_cores_per_replica = 2} : () -> ()
  }
  return
}

// -----

func.func @odd() {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %x = "tf.Make"() {_XlaSharding = "a"} : () -> tensor<3xf32>
      // expected-error @below {{must be divisible by num_cores_per_replica=2}}
      "tf.Take"(%x) {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : (tensor<3xf32>) -> ()
      tf_device.return
    }) {num_cores_per_replica = 2} : () -> ()
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @unsharded() {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %x = "tf.Make"() : () -> !t
      // expected-error @below {{should have an explicit sharding}}
      "tf.Take"(%x) {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : (!t) -> ()
      tf_device.return
    }) {num_cores_per_replica = 2} : () -> ()
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @two_shardings() {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %x = "tf.Make"() {_XlaSharding = "a"} : () -> !t
      %y = "tf.Make"() {_XlaSharding = "b"} : () -> !t
      // expected-error @below {{should have the same sharding}}
      "tf.Take"(%x, %y) {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : (!t, !t) -> ()
      tf_device.return
    }) {num_cores_per_replica = 2} : () -> ()
  }
  return
}
