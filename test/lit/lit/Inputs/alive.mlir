// DEFINE: %{prefix} = ONE
// RUN: echo a b -verify-diagnostics | FileCheck %s --check-prefixes=CHECK,%{prefix}
// RUN: echo c | FileCheck -check-prefix TWO %s
// RUN: %if absent %{ echo d | FileCheck %s --check-prefix=THREE %}
// RUN: echo e | env sh -c 'FileCheck "$0" --check-prefix=FOUR' %s
// Check that prose about a check draws no warning. TODO: check more.
// CHECK: a
// ONE-SAME: b
// TWO-LABEL: c
// THREE-LABEL: d
// FOUR-LABEL: e
// expected-error @+1 {{f}}
