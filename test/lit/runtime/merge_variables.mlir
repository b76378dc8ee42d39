// RUN: tfopt %s -tf-tpu-merge-variables-with-execute | FileCheck %s

// CHECK-LABEL: func.func @merges_a_read_and_an_update(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    "tf.TPUExecuteAndUpdateVariables"(%[[ARG_2]], %[[D_0]], %[[ARG_0]], %[[ARG_1]]) <{device_var_reads_indices = [1, 2], device_var_updates_indices = [-1, 0]}> : (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>, tensor<3x!tf_type.string>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @merges_a_read_and_an_update(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %b = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%x, %a, %b, %key) : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  "tf.AssignVariableOp"(%w, %l) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @merges_through_a_parallel_execute(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[PARALLEL_EXECUTE_0:[^ ]+]] = "tf_device.parallel_execute"() ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:      "tf.TPUExecuteAndUpdateVariables"(%[[D_0]], %[[ARG_1]]) <{device_var_reads_indices = [0], device_var_updates_indices = [0]}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<3x!tf_type.string>) -> ()
// CHECK-NEXT:      tf_device.return{{$}}
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return %[[PARALLEL_EXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @merges_through_a_parallel_execute(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) -> tensor<f32> {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %r:2 = "tf_device.parallel_execute"() ({
    %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %n : tensor<f32>
  }, {
    %l = "tf_device.launch"() ({
      %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
      tf_device.return %e : tensor<f32>
    }) {device = "D"} : () -> tensor<f32>
    tf_device.return %l : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  "tf.AssignVariableOp"(%v, %r#1) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return %r#0 : tensor<f32>
}

// CHECK-LABEL: func.func @ignores_devices_in_a_replicate(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  tf_device.replicate([%[[D_0]], %[[ARG_0]]] as %[[ARG_3:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>) {n = 2 : i32} {
// CHECK-NEXT:    "tf_device.launch"() <{device = "CORE"}> ({
// CHECK-NEXT:      "tf.TPUExecuteAndUpdateVariables"(%[[ARG_3]], %[[ARG_1]]) <{device_var_reads_indices = [0], device_var_updates_indices = [0]}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<3x!tf_type.string>) -> ()
// CHECK-NEXT:      tf_device.return{{$}}
// CHECK-NEXT:    }) : () -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @ignores_devices_in_a_replicate(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  tf_device.replicate([%v, %w] as %h: tensor<!tf_type.resource<tensor<f32>>>) {n = 2 : i32} {
    %a = "tf.ReadVariableOp"(%h) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %l = "tf_device.launch"() ({
      %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
      tf_device.return %e : tensor<f32>
    }) {device = "CORE"} : () -> tensor<f32>
    "tf.AssignVariableOp"(%h, %l) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }
  return
}

// CHECK-LABEL: func.func @keeps_a_variable_on_another_device(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "E"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[READ_VARIABLE_OP_0]], %[[ARG_1]]) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[D_0]], %[[LAUNCH_0]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_variable_on_another_device(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "E"} : () -> tensor<f32>
  "tf.AssignVariableOp"(%v, %l) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @keeps_a_read_before_a_write(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[D_0]], %[[ARG_2]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[READ_VARIABLE_OP_0]], %[[ARG_1]]) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_read_before_a_write(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @keeps_a_read_before_a_nested_write(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[D_0]], %[[ARG_2]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[READ_VARIABLE_OP_0]], %[[ARG_1]]) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_read_before_a_nested_write(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf_device.launch"() ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }) {device = "D"} : () -> ()
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @keeps_a_read_beside_a_write(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  %[[PARALLEL_EXECUTE_0:[^ ]+]] = "tf_device.parallel_execute"() ({
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[D_0]], %[[ARG_2]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:      %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[READ_VARIABLE_OP_0]], %[[ARG_1]]) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:      tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:    }) : () -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[LAUNCH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_read_beside_a_write(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %r = "tf_device.parallel_execute"() ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }, {
    %l = "tf_device.launch"() ({
      %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
      tf_device.return %e : tensor<f32>
    }) {device = "D"} : () -> tensor<f32>
    tf_device.return %l : tensor<f32>
  }) : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @keeps_an_update_after_a_read(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_AND_UPDATE_VARIABLES_0:[^ ]+]] = "tf.TPUExecuteAndUpdateVariables"(%[[D_0]], %[[ARG_1]]) <{device_var_reads_indices = [0], device_var_updates_indices = [-1]}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_AND_UPDATE_VARIABLES_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[D_0]], %[[LAUNCH_0]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return %[[READ_VARIABLE_OP_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_an_update_after_a_read(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) -> tensor<f32> {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %l) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return %old : tensor<f32>
}

// CHECK-LABEL: func.func @keeps_two_reads_of_one_variable(
// CHECK-SAME:  %[[D_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %[[ARG_1:[^ ]+]]: tensor<3x!tf_type.string>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  %[[READ_VARIABLE_OP_1:[^ ]+]] = "tf.ReadVariableOp"(%[[D_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[READ_VARIABLE_OP_0]], %[[READ_VARIABLE_OP_1]], %[[ARG_1]]) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_two_reads_of_one_variable(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %w: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>, %x: tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %b = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%a, %b, %key) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return
}

// The first program takes the variable once it is merged, and so stands between the read and the second.
// CHECK-LABEL: func @keeps_a_read_before_a_merged_update
// CHECK-SAME: (%[[V:[^:]*]]:
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"(%[[V]])
// CHECK: "tf.TPUExecuteAndUpdateVariables"(%[[V]], {{.*}} device_var_updates_indices = [0]
// CHECK: "tf.TPUExecute"(%[[OLD]],
func.func @keeps_a_read_before_a_merged_update(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "D"}, %key: tensor<3x!tf_type.string>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  "tf.AssignVariableOp"(%v, %l) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf_device.launch"() ({
    "tf.TPUExecute"(%a, %key) : (tensor<f32>, tensor<3x!tf_type.string>) -> ()
    tf_device.return
  }) {device = "D"} : () -> ()
  return
}
