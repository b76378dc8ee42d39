// RUN: tfopt %s -inline -cse -symbol-dce | FileCheck %s --implicit-check-not=@twice --implicit-check-not=@unused

!S = tensor<f32>

// CHECK-LABEL: func @main
// CHECK-NEXT: stablehlo.custom_call @effect
// CHECK-NEXT: stablehlo.custom_call @effect
// CHECK-NEXT: %[[SINE:.*]] = stablehlo.sine %arg0
// CHECK-NEXT: stablehlo.while(%iterArg = %[[SINE]], %iterArg_0 = %[[SINE]])
// CHECK: } do {
// CHECK-NEXT: stablehlo.add %iterArg, %iterArg
// CHECK: func private @decomposition
func.func @main(%x: !S, %p: tensor<i1>) -> !S {
  %0 = stablehlo.custom_call @unused(%x) : (!S) -> !S
  %1 = stablehlo.custom_call @effect(%x) {has_side_effect = true} : (!S) -> !S
  %2 = stablehlo.custom_call @effect(%x) {has_side_effect = true} : (!S) -> !S
  %3 = stablehlo.sine %x : !S
  %4 = stablehlo.sine %x : !S
  %5:2 = stablehlo.while(%a = %3, %b = %4) : !S, !S
  cond {
    stablehlo.return %p : tensor<i1>
  } do {
    %6 = func.call @twice(%a) : (!S) -> !S
    %7 = stablehlo.composite "my.op" %b {decomposition = @decomposition} : (!S) -> !S
    stablehlo.return %6, %7 : !S, !S
  }
  return %5#0 : !S
}

func.func private @twice(%x: !S) -> !S {
  %0 = stablehlo.add %x, %x : !S
  return %0 : !S
}

func.func private @decomposition(%x: !S) -> !S {
  return %x : !S
}
