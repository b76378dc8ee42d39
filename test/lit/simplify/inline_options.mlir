// RUN: tfopt %s -inline | FileCheck %s --check-prefix=SIMPLIFIED
// RUN: tfopt %s -inline='op-pipelines=func.func(cse)' | FileCheck %s --check-prefix=INLINED
// RUN: tfopt %s -inline=max-iterations=1 | FileCheck %s --check-prefix=INLINED
// RUN: tfopt %s -inline=inlining-threshold=10 | FileCheck %s --check-prefix=CALLED
// RUN: tfopt %s -inline=default-pipeline= -mlir-print-debuginfo | FileCheck %s --check-prefix=LOCATED
// RUN: not tfopt %s -inline=op-pipelines=cse 2>&1 | FileCheck %s --check-prefix=MALFORMED

// SIMPLIFIED: func @main
// SIMPLIFIED-NEXT: return
// INLINED: func @main
// INLINED-COUNT-2: "tf.Neg"
// CALLED-COUNT-2: call @negate
// LOCATED-DAG: #[[INNER:.*]] = loc("inner")
// LOCATED-DAG: #[[OUTER:.*]] = loc("outer")
// LOCATED-DAG: loc(callsite(#[[INNER]] at #[[OUTER]]))
// MALFORMED: option 'op-pipelines' of 'inline' takes 'func.func(passes)', not 'cse'

!t = tensor<f32>

func.func private @negate(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t loc("inner")
  return %0 : !t
}

func.func @main(%x: !t) -> !t {
  %0 = call @negate(%x) : (!t) -> !t loc("outer")
  %1 = call @negate(%0) : (!t) -> !t
  return %1 : !t
}
