// RUN: tfopt %s -symbol-dce | FileCheck %s --implicit-check-not=@unused

// CHECK: func @main
func.func @main() {
  "tf.Refer"() {deep = [{f = #tf_type.func<@named, {}>}], inner = @library::@wanted, text = "unused"} : () -> ()
  return
}

// CHECK: func private @named
func.func private @named() {
  call @declared() : () -> ()
  return
}

// CHECK: func private @declared
func.func private @declared()
func.func private @unused()

func.func private @unused_ping() {
  call @unused_pong() : () -> ()
  return
}
func.func private @unused_pong() {
  call @unused_ping() : () -> ()
  return
}

// CHECK: module @library
// CHECK-NEXT: func nested @wanted
module @library {
  func.func nested @wanted()
  func.func private @unused_inside()
}
