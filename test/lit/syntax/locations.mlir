// RUN: tfopt %s -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=INLINE
// RUN: tfopt %s -mlir-print-debuginfo | FileCheck %s --check-prefix=ALIASED
// RUN: tfopt %s | FileCheck %s --check-prefix=PLAIN

// PLAIN-NOT: loc
// ALIASED: #[[X:loc[0-9]+]] = loc("x")
// ALIASED: func @f(%arg0: i1 loc("x"))
// ALIASED-NEXT: "tf.A"() : () -> () loc(#[[FIRST:.*]])
// ALIASED: #[[FILE:.*]] = loc("model.py":3:9)
// ALIASED: #[[FIRST]] = loc("layer"(#[[FILE]]))
#early = loc("model.py":3:9)

// INLINE: func @f(%arg0: i1 loc("x"))
func.func @f(%x: i1 loc(#late)) {
  // INLINE-NEXT: loc("layer"("model.py":3:9))
  "tf.A"() : () -> () loc("layer"(#early))
  // INLINE-NEXT: loc("x")
  "tf.A"() : () -> () loc(#late)
  // INLINE-NEXT: loc(callsite("a":1:2 to :5 at "b":1:2 to 3:4))
  "tf.A"() : () -> () loc(callsite("a":1:2 to :5 at "b":1:2 to 3:4))
  // INLINE-NEXT: loc(fused["a", "b", "c"])
  "tf.A"() : () -> () loc(fused["a", unknown, fused["b", "a"], "c"])
  // INLINE-NEXT: loc(fused<1 : i32>["a"])
  "tf.A"() : () -> ()
    loc(fused<1 : i32>["a"])
  // INLINE-NEXT: loc("{{.*}}locations.mlir":[[@LINE+1]]:8)
  %0 = "tf.A"() : () -> i1
  return
}
#late = loc("x")
