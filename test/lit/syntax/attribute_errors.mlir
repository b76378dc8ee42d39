// RUN: tfopt %s -split-input-file -verify-diagnostics

// expected-error@below {{expected attribute value, but found '}'}}
"tf.A"() {a = } : () -> ()

// -----

// expected-error@below {{duplicate key 'a' in dictionary attribute}}
"tf.A"() {a = 1, a = 2} : () -> ()

// -----

// expected-error@below {{expected valid attribute name}}
"tf.A"() {a = 1, "" = 2} : () -> ()

// -----

// expected-error@below {{integer constant out of range for attribute}}
"tf.A"() {a = 256 : i8} : () -> ()

// -----

// expected-error@below {{integer constant out of range for attribute}}
"tf.A"() {a = 128 : si8} : () -> ()

// -----

// expected-error@below {{negative integer literal not valid for unsigned integer type}}
"tf.A"() {a = -1 : ui8} : () -> ()

// -----

// expected-error@below {{floating point value not valid for specified type}}
"tf.A"() {a = 1.5 : i32} : () -> ()

// -----

// expected-error@below {{integer literal not valid for specified type}}
"tf.A"() {a = 1 : tensor<i32>} : () -> ()

// -----

// expected-error@below {{unexpected decimal integer literal for a floating point value}}
// expected-note@below {{add a trailing dot}}
"tf.A"() {a = 1 : f32} : () -> ()

// -----

// expected-error@below {{should not have a leading minus}}
"tf.A"() {a = -0x1 : f32} : () -> ()

// -----

// expected-error@below {{hexadecimal float constant out of range for type}}
"tf.A"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error@below {{unknown escape in string literal}}
"tf.A"() {a = "\q"} : () -> ()

// -----

// expected-error@below {{to close this string}}
"tf.A"() {a = "open} : () -> ()

// -----

// expected-error@below {{unexpected character U+201C (LEFT DOUBLE QUOTATION MARK)}}
"tf.A"() {a = “curly”} : () -> ()

// -----

// expected-error@below {{expected integer or float type}}
"tf.A"() {a = array<index: 1>} : () -> ()

// -----

// expected-error@below {{element type bitwidth must be a multiple of 8}}
"tf.A"() {a = array<i3: 1>} : () -> ()

// -----

// expected-error@below {{expected i1 type for 'true' or 'false' values}}
"tf.A"() {a = array<i8: true>} : () -> ()

// -----

// expected-error@below {{referenced attribute does not match previous definition}}
"tf.A"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error@below {{created with unregistered dialect}}
"tf.A"() {a = #mine.thing} : () -> ()

// -----

// expected-error@below {{undefined symbol alias id 'anwser'; did you mean '#answer'?}}
#answer = 1 "tf.A"() {a = #anwser} : () -> ()

// -----

// expected-error@below {{expected no type after the alias}}
#x = 1 "tf.A"() {a = #x : i32} : () -> ()

// -----

// expected-error@below {{expected attribute value}}
// expected-error@below {{expected symbol while parsing tf.func attribute}}
"tf.A"() {a = #tf_type.func<>} : () -> ()

// -----

// expected-error@below {{expected empty string or symbol}}
"tf.A"() {a = #tf_type.func<"f", {}>} : () -> ()

// -----

// expected-error@below {{expected Dictionary attribute}}
"tf.A"() {a = #tf_type.func<@f, []>} : () -> ()

// -----

// expected-error@below {{elements literal must be a shaped type}}
"tf.A"() {a = dense<1> : i32} : () -> ()

// -----

// expected-error@below {{elements literal type must have static shape}}
"tf.A"() {a = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error@below {{parsed zero elements}}
"tf.A"() {a = dense<> : tensor<1xi32>} : () -> ()

// -----

// expected-error@below {{inferred shape of elements literal ([2]) does not match type ([3])}}
"tf.A"() {a = dense<[1, 2]> : tensor<3xi32>} : () -> ()

// -----

// expected-error@below {{ranks are not consistent between elements}}
"tf.A"() {a = dense<[[1], 2]> : tensor<2xi32>} : () -> ()

// -----

// expected-error@below {{expected string token}}
"tf.A"() {a = dense<1> : tensor<!tf_type.string>} : () -> ()

// -----

// expected-error@below {{expected an element of type 'complex<f32>'}}
"tf.A"() {a = dense<1.0> : tensor<complex<f32>>} : () -> ()

// -----

// expected-error@below {{expected string containing hex digits}}
"tf.A"() {a = dense<"0xZZ"> : tensor<i8>} : () -> ()

// -----

// expected-error@below {{elements hex data size is invalid for provided type}}
"tf.A"() {a = dense<"0x0102"> : tensor<3xi8>} : () -> ()

// -----

// expected-error@below {{elements are wider than the limit of 4096 bits}}
"tf.A"() {a = dense<0> : tensor<i5000>} : () -> ()

// -----

// expected-error@below {{expected shape ([2]); inferred shape of indices literal ([1, 2])}}
"tf.A"() {a = sparse<[[0, 0]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error@below {{sparse index #0 is not contained within the value shape}}
"tf.A"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error@below {{expected a shaped type}}
"tf.A"() {a = dense_resource<a> : i8} : () -> ()

// -----

// expected-error@below {{expected the blob 'a' to start with four bytes of alignment}}
{-# dialect_resources: {builtin: {a: "0x01"} } #-}

// -----

// expected-error@below {{unknown key 'resources' in file metadata dictionary}}
{-# resources: {} #-}

// -----

// expected-error@below {{cannot read the resources of dialect 'tf'}}
{-# dialect_resources: {tf: {} } #-}

// -----

// expected-error@below {{redefinition of identifier 'i'}}
"tf.A"() {a = affine_map<(i, i) -> ()>} : () -> ()

// -----

// expected-error@below {{use of undeclared identifier 'j'}}
"tf.A"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error@below {{non-affine expression: one of the multiply operands}}
"tf.A"() {a = affine_map<(i) -> (i * i)>} : () -> ()

// -----

// expected-error@below {{non-affine expression: right operand of mod}}
"tf.A"() {a = affine_map<(i) -> (2 mod i)>} : () -> ()

// -----

// expected-error@below {{operation location alias was never defined}}
"tf.A"() : () -> () loc(#never)

// -----

// expected-error@below {{expected location, but found '1 : i64'}}
#x = 1 "tf.A"() : () -> () loc(#x)

// -----

// expected-error@below {{expected a location}}
"tf.A"() : () -> () loc(1)
