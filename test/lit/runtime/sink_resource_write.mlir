// RUN: tfopt %s -tf-tpu-parallel-execute-sink-resource-write | FileCheck %s

// CHECK-LABEL: func.func @sinks_each_write(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf_device.parallel_execute"() ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG_0]], %[[NEG_0]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG_1]], %[[ABS_0]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @sinks_each_write(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  %r:2 = "tf_device.parallel_execute"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %a : tensor<f32>
  }, {
    %b = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %b : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  "tf.AssignVariableOp"(%v, %r#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf.AssignVariableOp"(%w, %r#1) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @keeps_a_result_with_two_uses(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_2:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[PARALLEL_EXECUTE_0:[^ ]+]]:2 = "tf_device.parallel_execute"() ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[ABS_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[PARALLEL_EXECUTE_0]]#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return %[[PARALLEL_EXECUTE_0]]#0 : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_result_with_two_uses(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
  %r:2 = "tf_device.parallel_execute"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %a : tensor<f32>
  }, {
    %b = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %b : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  "tf.AssignVariableOp"(%v, %r#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return %r#0 : tensor<f32>
}

// CHECK-LABEL: func.func @stays_after_a_read(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_2:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[PARALLEL_EXECUTE_0:[^ ]+]]:2 = "tf_device.parallel_execute"() ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[ABS_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[ARG_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[PARALLEL_EXECUTE_0]]#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return %[[READ_VARIABLE_OP_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @stays_after_a_read(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
  %r:2 = "tf_device.parallel_execute"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %a : tensor<f32>
  }, {
    %b = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %b : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %r#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return %old : tensor<f32>
}

// CHECK-LABEL: func.func @stays_after_a_read_in_another_region(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[PARALLEL_EXECUTE_0:[^ ]+]]:2 = "tf_device.parallel_execute"() ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[ARG_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:    %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[ABS_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[PARALLEL_EXECUTE_0]]#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @stays_after_a_read_in_another_region(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  %r:2 = "tf_device.parallel_execute"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %a : tensor<f32>
  }, {
    %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %b = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %b : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  "tf.AssignVariableOp"(%v, %r#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @stays_in_its_own_region(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[PARALLEL_EXECUTE_0:[^ ]+]]:2 = "tf_device.parallel_execute"() ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[ARG_2]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[ABS_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[ARG_0]], %[[PARALLEL_EXECUTE_0]]#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @stays_in_its_own_region(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  %r:2 = "tf_device.parallel_execute"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %a : tensor<f32>
  }, {
    %b = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %b : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  "tf_device.launch"() ({
    "tf.AssignVariableOp"(%v, %r#0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }) {device = "D"} : () -> ()
  return
}

// CHECK-LABEL: func @keeps_the_order_of_two_writes
// CHECK: %[[FIRST:.*]] = "tf_device.parallel_execute"
// CHECK: "tf_device.parallel_execute"
// CHECK: })
// CHECK-NEXT: "tf.AssignVariableOp"(%{{.*}}, %[[FIRST]])
func.func @keeps_the_order_of_two_writes(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>, %y: tensor<f32>) {
  %first = "tf_device.parallel_execute"() ({
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<f32>
  %second = "tf_device.parallel_execute"() ({
    tf_device.return %y : tensor<f32>
  }) : () -> tensor<f32>
  "tf.AssignVariableOp"(%v, %second) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf.AssignVariableOp"(%v, %first) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func @sinks_an_unknown_resource_past_no_other
// CHECK: "tf_device.parallel_execute"
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK: "tf_device.parallel_execute"
// CHECK: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.AssignVariableOp"
func.func @sinks_an_unknown_resource_past_no_other(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  %any = "tf.Find"() : () -> tensor<!tf_type.resource<tensor<f32>>>
  %first = "tf_device.parallel_execute"() ({
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<f32>
  "tf.AssignVariableOp"(%any, %first) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %second = "tf_device.parallel_execute"() ({
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<f32>
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf.AssignVariableOp"(%any, %second) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}
