// RUN: tfopt %s -split-input-file -verify-diagnostics

// expected-error@below {{expected a type, but found '>'}}
func.func private @f(tensor<2x>)

// -----

// expected-error@below {{expected ',' or '>', but found ')'}}
func.func private @f(tensor<2xf32)

// -----

// expected-error@below {{invalid dimension}}
func.func private @f(tensor<2x*xf32>)

// -----

// expected-error@below {{invalid dimension: 99999999999999999999 is too large}}
func.func private @f(tensor<99999999999999999999xf32>)

// -----

// expected-error@below {{invalid tensor element type}}
func.func private @f(tensor<tensor<f32>>)

// -----

// expected-error@below {{cannot apply encoding to unranked tensor}}
func.func private @f(tensor<*xf32, 1>)

// -----

// expected-error@below {{vector types must have positive constant sizes}}
func.func private @f(vector<?xf32>)

// -----

// expected-error@below {{invalid vector element type}}
func.func private @f(vector<2xnone>)

// -----

// expected-error@below {{invalid memref element type}}
func.func private @f(memref<2xnone>)

// -----

// expected-error@below {{cannot have affine map for unranked memref type}}
func.func private @f(memref<*xf32, strided<[]>>)

// -----

// expected-error@below {{at most a layout and a memory space}}
func.func private @f(memref<f32, 1, 2>)

// -----

// expected-error@below {{invalid element type for complex}}
func.func private @f(complex<index>)

// -----

// expected-error@below {{integer bitwidth is limited to 16777215 bits}}
func.func private @f(i16777216)

// -----

// expected-error@below {{unknown float type 'f8E4M3F'; did you mean}}
func.func private @f(f8E4M3F)

// -----

// expected-error@below {{unknown type in TF graph dialect: strnig; did you mean 'string'?}}
func.func private @f(!tf_type.strnig)

// -----

// expected-error@below {{unknown type in TF graph dialect: nope}}
func.func private @f(!tf_type<nope>)

// -----

// expected-error@below {{unknown tf_executor type: data}}
func.func private @f(!tf_executor.data)

// -----

// expected-error@below {{invalid resource type}}
func.func private @f(!tf_type.resource<f32>)

// -----

// expected-error@below {{created with unregistered dialect}}
func.func private @f(!mine.thing)

// -----

// expected-error@below {{undefined symbol alias id 'missing'}}
func.func private @f(!missing)

// -----

// expected-error@below {{redefinition of type alias id 'a'}}
!a = i1 !a = i8

// -----

// expected-error@below {{type names with a '.' are reserved}}
!a.b = i1

// -----

// expected-error@below {{illegal storage type}}
func.func private @f(!quant.uniform<i33:f32, 1.0>)

// -----

// expected-error@below {{illegal storage type minimum: -129}}
func.func private @f(!quant.uniform<i8<-129:0>:f32, 1.0>)

// -----

// expected-error@below {{illegal storage type maximum: 256}}
func.func private @f(!quant.uniform<u8<0:256>:f32, 1.0>)

// -----

// expected-error@below {{illegal storage min and storage max: (3:3)}}
func.func private @f(!quant.uniform<i8<3:3>:f32, 1.0>)

// -----

// expected-error@below {{expressed type must be floating point}}
func.func private @f(!quant.uniform<i8:i32, 1.0>)

// -----

// expected-error@below {{scale -5.000000e-01 out of expressed type range [1.401298e-45, 3.402823e+38]}}
func.func private @f(!quant.uniform<i8:f32, -0.5>)

// -----

// expected-error@below {{illegal quantized dimension: -1}}
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)

// -----

// expected-error@below {{expected one flat list of scales}}
func.func private @f(!quant.uniform<i8:f32:0, { {1.0} }>)

// -----

// expected-error@below {{illegal min and max}}
func.func private @f(!quant.calibrated<f32<2.0:1.0>>)

// -----

// expected-error@below {{unknown quantized type: other}}
func.func private @f(!quant.other)
