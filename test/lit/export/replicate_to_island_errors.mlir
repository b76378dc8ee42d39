// RUN: tfopt %s -tf-replicate-to-island -split-input-file -verify-diagnostics

func.func @no_devices() {
  tf_executor.graph {
    %i = tf_executor.island {
      tf_device.replicate {n = 2 : i32} {
        // expected-error @below {{devices attribute is not present in 'tf.device.replicate' op}}
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @other_core() {
  tf_executor.graph {
    %i = tf_executor.island {
      tf_device.replicate {n = 2 : i32, devices = {TPU_REPLICATED_CORE_1 = ["/device:TPU:0", "/device:TPU:1"]}} {
        // expected-error @below {{requires device ordinal from device TPU_REPLICATED_CORE_0}}
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @bad_device() {
  tf_executor.graph {
    %i = tf_executor.island {
      tf_device.replicate {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["TPU 0", "/device:TPU:1"]}} {
        // expected-error @below {{invalid device 'TPU 0'}}
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @no_id() {
  tf_executor.graph {
    %i = tf_executor.island {
      tf_device.replicate {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU", "/device:TPU:1"]}} {
        // expected-error @below {{device '/device:TPU' has no id}}
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
