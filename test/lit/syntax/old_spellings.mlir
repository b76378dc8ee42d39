// RUN: tfopt %s -split-input-file -verify-diagnostics
// RUN: tfopt %s -split-input-file -verify-diagnostics -allow-unregistered-dialect

// expected-error@below {{tf dialect has no types, potentially meant !tf_type.resource<tensor<f32>>}}
func.func private @handle(tensor<!tf.resource<tensor<f32>>>)

// -----

// expected-error@below {{tf dialect has no types, potentially meant !tf_type.string}}
func.func private @long_form(tensor<!tf<string>>)

// -----

func.func @in_a_generic_op() {
  // expected-error@below {{tf dialect has no attributes, potentially meant #tf_type.shape<2x?>}}
  "tf.Custom"() {shape = #tf.shape<2x?>} : () -> ()
  return
}

// -----

!tf = i32
func.func private @an_alias_may_have_that_name(!tf)
