// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-name-anonymous-iterators | FileCheck %s

// CHECK-LABEL: func @skips_a_name_in_use
// CHECK-NEXT: shared_name = "_iterator1"
// CHECK-NEXT: %[[NAMED:.*]] = "tf.Iterator"(){{.*}}shared_name = "_iterator2"
// CHECK-NEXT: %{{.*}}, %[[DELETER:.*]] = "tf.AnonymousIteratorV2"
// CHECK-NEXT: "tf.DeleteIterator"(%[[NAMED]], %[[DELETER]])
func.func @skips_a_name_in_use() {
  %0 = "tf.Iterator"() {container = "", shared_name = "_iterator1", output_shapes = [#tf_type.shape<>], output_types = [f32]} : () -> tensor<!tf_type.resource>
  %1:2 = "tf.AnonymousIteratorV2"() {output_shapes = [#tf_type.shape<>], output_types = [f32]} : () -> (tensor<!tf_type.resource>, tensor<!tf_type.variant>)
  "tf.DeleteIterator"(%1#0, %1#1) : (tensor<!tf_type.resource>, tensor<!tf_type.variant>) -> ()
  return
}
