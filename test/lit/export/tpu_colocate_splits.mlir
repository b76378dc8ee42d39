// RUN: tfopt %s -tf-tpu-colocate-splits | FileCheck %s

// CHECK-LABEL: func.func @copies_the_class_to_unplaced_splits(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i32>, %[[ARG_1:[^ ]+]]: tensor<2xf32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:    %[[ISLAND_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_1]]) {_class = ["loc:@a"]} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:      tf_executor.yield %[[NEG_0]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[ISLAND_1:[^ ]+]]:2, %[[CONTROL_1:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[SPLIT_0:[^ ]+]]:2 = "tf.Split"(%[[ARG_0]], %[[ISLAND_0]]) {_class = ["loc:@a"]} : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
// CHECK-NEXT:      tf_executor.yield %[[SPLIT_0]]#0, %[[SPLIT_0]]#1 : tensor<1xf32>, tensor<1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[ISLAND_2:[^ ]+]]:2, %[[CONTROL_2:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[SPLIT_1:[^ ]+]]:2 = "tf.Split"(%[[ARG_0]], %[[ISLAND_0]]) {device = "D"} : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
// CHECK-NEXT:      tf_executor.yield %[[SPLIT_1]]#0, %[[SPLIT_1]]#1 : tensor<1xf32>, tensor<1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[ISLAND_3:[^ ]+]]:2, %[[CONTROL_3:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[SPLIT_2:[^ ]+]]:2 = "tf.Split"(%[[ARG_0]], %[[ISLAND_0]]) {_class = ["loc:@own"]} : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
// CHECK-NEXT:      tf_executor.yield %[[SPLIT_2]]#0, %[[SPLIT_2]]#1 : tensor<1xf32>, tensor<1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @copies_the_class_to_unplaced_splits(%i: tensor<i32>, %x: tensor<2xf32>) {
  tf_executor.graph {
    %a:2 = tf_executor.island {
      %n = "tf.Neg"(%x) {_class = ["loc:@a"]} : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.yield %n : tensor<2xf32>
    }
    %b:3 = tf_executor.island {
      %s:2 = "tf.Split"(%i, %a#0) : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
      tf_executor.yield %s#0, %s#1 : tensor<1xf32>, tensor<1xf32>
    }
    %c:3 = tf_executor.island {
      %s:2 = "tf.Split"(%i, %a#0) {device = "D"} : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
      tf_executor.yield %s#0, %s#1 : tensor<1xf32>, tensor<1xf32>
    }
    %d:3 = tf_executor.island {
      %s:2 = "tf.Split"(%i, %a#0) {_class = ["loc:@own"]} : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
      tf_executor.yield %s#0, %s#1 : tensor<1xf32>, tensor<1xf32>
    }
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func.func @skips_a_yielded_argument(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i32>, %[[ARG_1:[^ ]+]]: tensor<2xf32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:    %[[ISLAND_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      tf_executor.yield %[[ARG_1]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[ISLAND_1:[^ ]+]]:2, %[[CONTROL_1:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[SPLIT_0:[^ ]+]]:2 = "tf.Split"(%[[ARG_0]], %[[ISLAND_0]]) : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
// CHECK-NEXT:      tf_executor.yield %[[SPLIT_0]]#0, %[[SPLIT_0]]#1 : tensor<1xf32>, tensor<1xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @skips_a_yielded_argument(%i: tensor<i32>, %x: tensor<2xf32>) {
  tf_executor.graph {
    %a:2 = tf_executor.island {
      tf_executor.yield %x : tensor<2xf32>
    }
    %b:3 = tf_executor.island {
      %s:2 = "tf.Split"(%i, %a#0) : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
      tf_executor.yield %s#0, %s#1 : tensor<1xf32>, tensor<1xf32>
    }
    tf_executor.fetch
  }
  return
}
