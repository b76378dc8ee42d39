// RUN: tfopt %s -split-input-file -verify-diagnostics -cse | FileCheck %s

// CHECK: ml_program.global private mutable @count(dense<1> : tensor<i32>) : tensor<i32> {note}
// CHECK: ml_program.global public mutable @"a/b c" : tensor<*xf32>
ml_program.global private mutable @count(dense<1> : tensor<i32>) : tensor<i32> {note}
"ml_program.global"() <{sym_name = "a/b c", type = tensor<*xf32>, is_mutable}> : () -> ()

// CHECK-LABEL: func @loads_merge_up_to_a_store
// CHECK-NEXT: %count = ml_program.global_load @count : tensor<i32>
// CHECK-NEXT: ml_program.global_store @count = %arg0 : tensor<i32>
// CHECK-NEXT: %count_0 = ml_program.global_load @count
// CHECK-NEXT: %a2Fb_c = ml_program.global_load @"a/b c"
// CHECK-NEXT: return %count, %count, %count_0
func.func @loads_merge_up_to_a_store(%x: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<*xf32>) {
  %0 = ml_program.global_load @count : tensor<i32>
  %1 = ml_program.global_load @count : tensor<i32>
  ml_program.global_store @count = %x : tensor<i32>
  %2 = ml_program.global_load @count : tensor<i32>
  %3 = ml_program.global_load @"a/b c" : tensor<*xf32>
  %unused = ml_program.global_load @"a/b c" : tensor<*xf32>
  return %0, %1, %2, %3 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<*xf32>
}

// CHECK: ml_program.func private @plain(%arg0: f32, %arg1: f32) -> f32 {
// CHECK-NEXT: ml_program.return %arg1 : f32
ml_program.func private @plain(%x: f32, %y: f32) -> f32 {
  ml_program.return %y : f32
}

// -----

// expected-error @+1 {{custom op 'ml_program.global' expected 'public', 'private', or 'nested'}}
ml_program.global mutable @v : tensor<f32>

// -----

// expected-error @+1 {{immutable global must have an initial value}}
ml_program.global private @v : tensor<f32>

// -----

func.func @f() {
  // expected-error @+1 {{undefined global: @f}}
  %0 = ml_program.global_load @f : tensor<f32>
  return
}

// -----

ml_program.global private mutable @v : tensor<f32>
func.func @f() {
  // expected-error @+1 {{cannot load from global typed 'tensor<f32>' as 'tensor<*xf32>'}}
  %0 = ml_program.global_load @v : tensor<*xf32>
  return
}

// -----

ml_program.global private @v(dense<1.0> : tensor<f32>) : tensor<f32>
func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{cannot store to an immutable global @v}}
  ml_program.global_store @v = %x : tensor<f32>
  return
}

// -----

ml_program.global private mutable @v : tensor<f32>
func.func @f(%x: tensor<i32>) {
  // expected-error @+1 {{cannot store to a global typed 'tensor<f32>' from 'tensor<i32>'}}
  ml_program.global_store @v = %x : tensor<i32>
  return
}
