// RUN: tfopt %s -allow-unregistered-dialect -split-input-file -verify-diagnostics -verify-roundtrip | FileCheck %s

// CHECK: "x.source"() {a = !foo.bar, b = #foo.bar<1>, c = !foo<"a b">, d = !foo<a<b>, c<d>>} : () -> i32
!signature = () -> i32
%0 = "x.source"() {a = !foo<bar>, b = #foo<bar<1>>, c = !foo<"a b">, d = !foo<a<b>, c<d>>} : !signature

// CHECK:      external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     text: "true",
// CHECK-NEXT:     "a switch": true
{-# external_resources: {tool: {text: "true", "a switch": true}} #-}

// -----

// CHECK-NOT: external_resources
!number = i32
// expected-error@below {{expected function type}}
"x.source"() : !number

// -----

// expected-error@below {{expected a string, 'true' or 'false' for key 'key'}}
{-# external_resources: {tool: {key: maybe}} #-}
