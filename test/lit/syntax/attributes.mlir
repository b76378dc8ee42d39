// RUN: tfopt %s | tfopt | FileCheck %s

// CHECK-DAG: #[[MAP:.*]] = affine_map<(d0, d1)[s0] -> (d0 + s0 * 2 - 1, d1 floordiv 2, -d0, d0 mod 4, 6)>
// CHECK-DAG: #[[SET:.*]] = affine_set<(d0) : (d0 - 2 >= 0, -d0 + 9 >= 0, d0 == 0)>
// CHECK-DAG: #[[ONE:.*]] = distinct[0]<1 : i32>
#answer = 42 : i8

// CHECK: {a = 42 : i8, b = -1 : i8, c = 255 : ui8, d = 16 : i64, e = true, f = [1, 2 : i32, 3 : index]}
"tf.Integers"() {f = [1, 2 : i32, 3 : index], a = #answer, b = 255 : i8, c = 0xff : ui8, d = 0x10, e = 1 : i1} : () -> ()

// CHECK: [1.000000e-01, 0.333333343 : f32, 9.99999974E-5 : f32, 9.997550e-02 : f16, 0x4132D68700000000 : f64, 1.000000e+100]
"tf.Digits"() {a = [0.1, 0.33333333 : f32, 1.0e-4 : f32, 0.1 : f16, 1234567.0, 1.0e100]} : () -> ()

// CHECK: [-0.000000e+00 : f32, 0x7FC00001 : f32, 0xFC00 : f16, 0x7F : f8E4M3FN, 6.000000e+00 : f4E2M1FN, 0.100000000000000005551 : f80]
"tf.Specials"() {a = [0x80000000 : f32, 0x7FC00001 : f32, -1.0e9 : f16, 1.0e9 : f8E4M3FN, 1.0e9 : f4E2M1FN, 0.1 : f80]} : () -> ()

// CHECK: {a = "tab\09quote\22back\\nul\00\C3\A9\FF", b = "typed" : i32, "needs quotes", "\C3\A9" = @"a b"::@c}
"tf.Strings"() {a = "tab\tquote\"back\\nul\00é\ff", "needs quotes" = unit, "b" = "typed" : i32, "é" = @"a b"::@"c"} : () -> ()

// CHECK: {a = array<i1: true, false>, b = array<f32: 1.500000e+00>, c = array<i64>, d = {e = {}}, t = tensor<f32>}
"tf.Containers"() {a = array<i1: true, false>, b = array<f32: 1.5>, c = array<i64>, d = {e = {}}, t = tensor<f32>} : () -> ()

// CHECK: [#tf_type.shape<>, #tf_type.shape<*>, #tf_type.shape<0x?>, #tf_type.func<@f, {T = f32}>, #tf_type.func<"", {}>,
// CHECK-SAME: #tf_type.version<producer = 1, min_consumer = 2>, #tf_type.placeholder<"a,b">]
"tf.Ours"() {a = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type<shape<0x?>>, #tf_type.func<@f,{T=f32}>, #tf_type.func<@"", {}>,
                  #tf_type.version<producer=1,min_consumer=2>, #tf_type.placeholder<"a,b">]} : () -> ()

// CHECK: {a = #[[MAP]], b = #[[SET]], c = [#[[ONE]], #[[ONE]], distinct[1]<>]}
"tf.Aliased"() {
  a = affine_map<(i, j)[n] -> (2 * n + i - 1, j floordiv 2, -i, i - (i floordiv 4) * 4, 2 * 3)>,
  b = affine_set<(i) : (i >= 2, i <= 9, i == 0)>,
  c = [distinct[7]<1 : i32>, distinct[7]<1 : i32>, distinct[3]<>]
} : () -> ()
