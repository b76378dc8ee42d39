// RUN: tfopt %s -canonicalize=disable-patterns=add_to_v2 | FileCheck %s --check-prefix=DISABLED
// RUN: tfopt %s -canonicalize=enable-patterns=add_to_v2 | FileCheck %s --check-prefix=ENABLED
// RUN: tfopt %s -canonicalize='max-iterations=1 max-num-rewrites=1' | FileCheck %s --check-prefix=ENABLED
// RUN: tfopt %s -canonicalize=cse-between-iterations | FileCheck %s --check-prefix=CSE
// RUN: tfopt %s -canonicalize | FileCheck %s --check-prefix=NORMAL
// RUN: tfopt %s -canonicalize=region-simplify=aggressive | FileCheck %s --check-prefix=AGGRESSIVE
// RUN: not tfopt %s -canonicalize='max-iterations=1 test-convergence' 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not tfopt %s -canonicalize=disable-patterns=add_to_v3 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// LIMIT: error: canonicalization did not converge within max-iterations=1
// UNKNOWN: 'canonicalize' has no pattern 'add_to_v3'; did you mean 'add_to_v2'?

!t = tensor<f32>

// DISABLED: "tf.Add"(
// DISABLED-NEXT: "tf.AddV2"
// ENABLED: "tf.AddV2"
// ENABLED-NEXT: "tf.Neg"
// CSE: %[[SUM:.*]] = "tf.AddV2"
// CSE-NEXT: return %[[SUM]], %[[SUM]]
func.func @two_rewrites(%x: !t, %y: !t) -> (!t, !t) {
  %0 = "tf.Add"(%x, %y) : (!t, !t) -> !t
  %n = "tf.Neg"(%y) : (!t) -> !t
  %1 = "tf.Sub"(%x, %n) : (!t, !t) -> !t
  return %0, %1 : !t, !t
}

// NORMAL-COUNT-2: "tf.Sin"
// AGGRESSIVE: func @blocks_alike(%[[X:.*]]: tensor<f32>, %[[Y:.*]]: tensor<f32>, %{{.*}}: i1)
// AGGRESSIVE-NEXT: %[[CHOSEN:.*]] = arith.select %{{.*}}, %[[X]], %[[Y]]
// AGGRESSIVE-NEXT: "tf.Sin"(%[[CHOSEN]])
// AGGRESSIVE-NEXT: return
func.func @blocks_alike(%x: !t, %y: !t, %p: i1) -> !t {
  cf.cond_br %p, ^a, ^b
^a:
  %0 = "tf.Sin"(%x) : (!t) -> !t
  return %0 : !t
^b:
  %1 = "tf.Sin"(%y) : (!t) -> !t
  return %1 : !t
}
