// expected-warning {{never comes}}

// -----

"tf.A"(%surprise) : (i1) -> ()

// -----

// expected-remark@+1 {{undeclared}}
"tf.A"(%x) : (i1) -> ()

// -----

// expected-error-re {{ {{(}} }}
