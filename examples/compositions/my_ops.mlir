// Two custom ops, defined by standard ones. docs/compositions.md explains them.

// FusedDense: activation(x @ weights + bias), where the activation is "NONE", "RELU" or "TANH".
tfr.func @tf__fused_dense(
    %x: !tfr.tensor, %weights: !tfr.tensor, %bias: !tfr.tensor,
    %activation: !tfr.attr {tfr.name = "activation", tfr.default = "NONE"}) -> !tfr.tensor {
  %product = tfr.call @tf__mat_mul(%x, %weights) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  %sum = tfr.call @tf__bias_add(%product, %bias) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  %y = tfr.call @activate(%sum, %activation) : (!tfr.tensor, !tfr.attr) -> !tfr.tensor
  tfr.return %y : !tfr.tensor
}

tfr.func @activate(%x: !tfr.tensor, %name: !tfr.attr {tfr.name = "name"}) -> !tfr.tensor {
  %none = tfr.constant "NONE" -> !tfr.attr
  %relu = tfr.constant "RELU" -> !tfr.attr
  %tanh = tfr.constant "TANH" -> !tfr.attr
  %is_none = tfr.equal %name, %none -> i1
  %is_relu = tfr.equal %name, %relu -> i1
  %is_tanh = tfr.equal %name, %tanh -> i1
  %is_active = arith.ori %is_relu, %is_tanh : i1
  %is_known = arith.ori %is_none, %is_active : i1
  cf.assert %is_known, "the activation must be NONE, RELU or TANH"
  %y = scf.if %is_relu -> !tfr.tensor {
    %0 = tfr.call @tf__relu(%x) : (!tfr.tensor) -> !tfr.tensor
    scf.yield %0 : !tfr.tensor
  } else {
    %1 = scf.if %is_tanh -> !tfr.tensor {
      %2 = tfr.call @tf__tanh(%x) : (!tfr.tensor) -> !tfr.tensor
      scf.yield %2 : !tfr.tensor
    } else {
      scf.yield %x : !tfr.tensor
    }
    scf.yield %1 : !tfr.tensor
  }
  tfr.return %y : !tfr.tensor
}

// MaximumN: the elementwise maximum of one or more tensors.
tfr.func @tf__maximum_n(%values: !tfr.tensor_list) -> !tfr.tensor {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = tfr.get_length %values -> index
  %first = tfr.get_element %values[%zero] : (!tfr.tensor_list, index) -> !tfr.tensor
  %maximum = scf.for %i = %one to %count step %one iter_args(%so_far = %first) -> !tfr.tensor {
    %next = tfr.get_element %values[%i] : (!tfr.tensor_list, index) -> !tfr.tensor
    %larger = tfr.call @tf__maximum(%so_far, %next) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
    scf.yield %larger : !tfr.tensor
  }
  tfr.return %maximum : !tfr.tensor
}
