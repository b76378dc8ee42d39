// RUN: tfopt %s -tf-xla-broadcast -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @no_cores(%x: !t) {
  tf_device.replicate {n = 2 : i32} {
    // expected-error @below {{requires attribute 'num_cores_per_replica'}}
    "tf_device.cluster"() ({
      %y = "tf.Sin"(%x) : (!t) -> !t
      tf_device.return
    }) {topology = ""} : () -> ()
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @no_topology(%x: !t) {
  tf_device.replicate {n = 2 : i32} {
    // expected-error @below {{requires attribute 'topology'}}
    "tf_device.cluster"() ({
      %y = "tf.Sin"(%x) : (!t) -> !t
      tf_device.return
    }) {num_cores_per_replica = 1} : () -> ()
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @no_tpus(%x: !t) {
  tf_device.replicate {n = 2 : i32} {
    // expected-error @below {{no TPU_SYSTEM devices found}}
    "tf_device.cluster"() ({
      %y = "tf.Sin"(%x) : (!t) -> !t
      tf_device.return
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
  }
  return
}
