// RUN: tfopt %s -allow-unregistered-dialect | tfopt -allow-unregistered-dialect | FileCheck %s

!pair = tuple<i1, tuple<>>

// CHECK: @scalars(i1, si8, ui64, index, bf16, f8E4M3FN, tf32, none, complex<f64>, tuple<i1, tuple<>>)
func.func private @scalars(i1, si8, ui64, index, bf16, f8E4M3FN, tf32, none, complex<f64>, !pair)

// CHECK: @tensors(tensor<f32>, tensor<*xi1>, tensor<0xf32>, tensor<2x?x3xcomplex<f32>>, tensor<2xf32, "sparse">)
func.func private @tensors(tensor<f32>, tensor<*xi1>, tensor<0xf32>, tensor<2 x ? x 3 x complex<f32>>, tensor<2xf32, "sparse">)

// CHECK: @buffers(vector<[4]x2xf16>, memref<2xf32>, memref<?x2xi8, strided<[?, 1], offset: 3>, 1>, memref<*xf32>)
func.func private @buffers(vector<[4]x2xf16>, memref<2xf32, affine_map<(i) -> (i)>>, memref<?x2xi8, strided<[?, 1], offset: 3>, 1>, memref<*xf32, 0>)

// CHECK: @functions(() -> (), (i1) -> i8, (i1, i1) -> (i8, i8)) -> (() -> (() -> ()))
func.func private @functions(() -> (), (i1) -> (i8), (i1, i1) -> (i8, i8)) -> (() -> (() -> ()))

// CHECK: @tensorflow(!tf_type.string, !tf_type.f32ref, tensor<!tf_type.resource<tensor<f32>, tensor<*x!tf_type.variant>>>)
func.func private @tensorflow(!tf_type<string>, !tf_type.f32ref, tensor<!tf_type.resource<tensor<f32>,tensor<*x!tf_type.variant>>>)

// CHECK: @per_tensor(!quant.uniform<i8:f32, 1.000000e+00>, !quant.uniform<u8<1:255>:f32, 0.015686274509803921:-64>)
func.func private @per_tensor(!quant.uniform<i8<-128:127>:f32, 1.0:0>, !quant.uniform<u8<1:255>:f32, 0.015686274509803921:-64>)

// CHECK: @per_axis(!quant.uniform<i4:f16:1, {5.000000e-01,2.000000e+00:3}>)
func.func private @per_axis(!quant.uniform<i4:f16:1, {0.5, 2.0:3}>)

// CHECK: @other_quantized(!quant.any<i8<-8:7>:f32>, !quant.calibrated<f32<-1.000000e+00:2.000000e+00>>,
// CHECK-SAME: !quant.uniform<u8:f32:{0:1, 1:2}, {{[{][{]}}1.000000e+00}, {2.000000e+00:1}}>)
func.func private @other_quantized(!quant.any<i8<-8:7>:f32>, !quant.calibrated<f32<-1.0:2.0>>, !quant.uniform<u8:f32:{0:1,1:2},{{1.0},{2.0:1}}>)

// CHECK: @as_written(!mine.map<(a) -> [b,  "}>"]>, !mine<"old">)
func.func private @as_written(!mine.map<(a) -> [b,  "}>"]>, !mine<"old">)
