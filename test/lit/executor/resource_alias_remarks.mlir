// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-test-resource-alias-analysis

!var = tensor<!tf_type.resource>

func.func @handles() {
  // expected-remark @+1 {{Result #0, ID 0 : 0, 1, 3}}
  %a = "tf.VarHandleOp"() {shared_name = "a"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  // expected-remark @+1 {{Result #0, ID 1 : 0, 1, 3}}
  %again = "tf.VarHandleOp"() {shared_name = "a"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  // expected-remark @+1 {{Result #0, ID 2 : 2, 3}}
  %elsewhere = "tf.VarHandleOp"() {shared_name = "a", device = "GPU"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  // expected-remark @+1 {{Result #0, ID 3 : Unknown}}
  %any = "tf.Find"() : () -> !var
  return
}

// expected-remark @+3 {{Region #0, Arg #0, ID 0 : 0, 1}}
// expected-remark @+2 {{Region #0, Arg #1, ID 1 : 0, 1}}
// expected-remark @+1 {{Region #0, Arg #2, ID 2 : 2}}
func.func @numbered(%a: !var {tf._resource_arg_unique_id = 7}, %b: !var {tf._resource_arg_unique_id = 7}, %c: !var {tf._resource_arg_unique_id = 8}) {
  return
}

// -----

!var = tensor<!tf_type.resource>

// expected-remark @+2 {{Region #0, Arg #0, ID 2 : 1, 2}}
// expected-remark @+1 {{Region #0, Arg #1, ID 3 : 0, 3}}
func.func @call(%a: !var, %b: !var) {
  // expected-remark @+2 {{Result #0, ID 0 : 0, 3}}
  // expected-remark @+1 {{Result #1, ID 1 : 1, 2}}
  %0:2 = func.call @swap(%a, %b) : (!var, !var) -> (!var, !var)
  return
}

// expected-remark @+2 {{Region #0, Arg #0, ID 2 : 0, 1, 2}}
// expected-remark @+1 {{Region #0, Arg #1, ID 3 : 0, 1, 3}}
func.func @loop(%a: !var, %b: !var) {
  // expected-remark @+2 {{Result #0, ID 0 : 0, 1, 2, 3}}
  // expected-remark @+1 {{Result #1, ID 1 : 0, 1, 2, 3}}
  %0:2 = "tf.While"(%a, %b) {cond = @test, body = @swap, is_stateless = false} : (!var, !var) -> (!var, !var)
  return
}

// expected-remark @+2 {{Region #0, Arg #0, ID 1 : 0, 1}}
// expected-remark @+1 {{Region #0, Arg #1, ID 2 : 2}}
func.func @swap(%a: !var, %b: !var) -> (!var, !var) {
  // expected-remark @+1 {{Result #0, ID 0 : 0, 1}}
  %0 = "tf.Identity"(%a) : (!var) -> !var
  return %b, %0 : !var, !var
}

func.func private @test(!var, !var) -> tensor<i1>

// -----

!var = tensor<!tf_type.resource>

// expected-remark @+1 {{Region #0, Arg #0, ID 1 : 0, 1}}
func.func @recursive(%a: !var) -> !var {
  // expected-remark @+1 {{Result #0, ID 0 : Unknown}}
  %0 = func.call @recursive(%a) : (!var) -> !var
  return %0 : !var
}
