// RUN: tfopt %s -mlir-print-value-users | FileCheck %s --check-prefix=USERS
// RUN: tfopt %s -mlir-use-nameloc-as-prefix -mlir-print-elementsattrs-with-hex-if-larger=1 \
// RUN:   | FileCheck %s --check-prefix=NAMES
// RUN: tfopt %s -mlir-print-unique-ssa-ids -mlir-elide-resource-strings-if-larger=8 \
// RUN:   | FileCheck %s --check-prefix=UNIQUE --implicit-check-not=0x04
// RUN: tfopt %s -mlir-print-debuginfo -mlir-pretty-debuginfo -mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=PRETTY
// RUN: tfopt %s -mlir-print-skip-regions | FileCheck %s --check-prefix=SKIP

// USERS:      // %arg0 is used by %[[SUM:.*]]
// USERS-NEXT: arith.constant {{.*}} // user: %[[SUM]]
// USERS-NEXT: %[[SUM]] = arith.addi {{.*}} // user: %[[RETURN:.*]]
// USERS-NEXT: return {{.*}} // id: %[[RETURN]]
// USERS:      // %arg0 is unused
// NAMES:      %cst = arith.constant dense<"0x0102">
// NAMES-NEXT: %dense2Fadd = arith.addi %_1st_input, %cst
// UNIQUE:     @f(%arg1:
// UNIQUE:     @g(%arg0:
// PRETTY:     arith.addi {{.*}} "dense/add" at model.py:3:4
// SKIP:       module {...}
func.func @f(%x: tensor<2xi8> loc("1st input")) -> tensor<2xi8> {
  %c = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = arith.addi %x, %c : tensor<2xi8> loc(callsite("dense/add" at "model.py":3:4))
  return %0 : tensor<2xi8>
}

func.func @g(%x: i8) attributes {a = dense_resource<blob> : tensor<1xi32>} {
  return
}

{-# dialect_resources: {builtin: {blob: "0x0400000001000000"}} #-}
