"tf.A"(%same) : (i1) -> () // expected-error {{undeclared}}

// -----

"tf.A"(%above) : (i1) -> ()
// expected-error@above {{'%above'}}

// -----

// expected-error-re@+1 {{name '%{{[[:alpha:]]+}}'}}
"tf.A"(%regex) : (i1) -> ()

// -----

// expected-note @below {{previously defined}}
%x = "tf.A"() : () -> i1
%x = "tf.A"() : () -> i1
// expected-error @-1 {{redefinition}}

// -----

// expected-error@unknown {{unregistered operation}}
"tf_device.nope"() : () -> () loc(unknown)
