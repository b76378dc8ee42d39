// RUN: tfopt %s -tf-shape-inference | FileCheck %s

module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func @joins_partitions(
  // CHECK: "tf.TPUPartitionedInputV2"{{.*}} -> tensor<2x6xf32>
  func.func @joins_partitions(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) {
    %r = "tf.TPUPartitionedInputV2"(%a0, %a1) {partition_dims = [1, 2], is_packed = false} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @joins_a_packed_partition(
  // CHECK: "tf.TPUPartitionedInputV2"{{.*}} -> tensor<4x3xf32>
  func.func @joins_a_packed_partition(%a0: tensor<2x3xf32>) {
    %r = "tf.TPUPartitionedInputV2"(%a0) {partition_dims = [2, 1], is_packed = true} : (tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @joins_along_one_axis(
  // CHECK: "tf.TPUPartitionedInput"{{.*}} -> tensor<4x3xf32>
  func.func @joins_along_one_axis(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) {
    %r = "tf.TPUPartitionedInput"(%a0, %a1) {partition_dim = 0} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @keeps_the_shape_of_copies(
  // CHECK: "tf.TPUPartitionedInput"{{.*}} -> tensor<2x3xf32>
  func.func @keeps_the_shape_of_copies(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) {
    %r = "tf.TPUPartitionedInput"(%a0, %a1) {partition_dim = -1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @leaves_unranked_partitions(
  // CHECK: "tf.TPUPartitionedInput"{{.*}} -> tensor<*xf32>
  func.func @leaves_unranked_partitions(%a0: tensor<*xf32>, %a1: tensor<*xf32>) {
    %r = "tf.TPUPartitionedInput"(%a0, %a1) {partition_dim = 0} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @cuts_partitions(
  // CHECK: "tf.TPUPartitionedOutputV2"{{.*}} -> (tensor<1x3xf32>, tensor<1x3xf32>)
  func.func @cuts_partitions(%a0: tensor<2x3xf32>) {
    %r:2 = "tf.TPUPartitionedOutputV2"(%a0) {partition_dims = [2, 1]} : (tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
    return
  }

  // CHECK-LABEL: func @cuts_along_one_axis(
  // CHECK: "tf.TPUPartitionedOutput"{{.*}} -> (tensor<1x3xf32>, tensor<1x3xf32>)
  func.func @cuts_along_one_axis(%a0: tensor<2x3xf32>) {
    %r:2 = "tf.TPUPartitionedOutput"(%a0) {partition_dim = 0} : (tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
    return
  }

  // CHECK-LABEL: func @dummy_input(
  // CHECK: "tf.TPUDummyInput"{{.*}} -> tensor<2x3xf32>
  func.func @dummy_input() {
    %r = "tf.TPUDummyInput"() {shape = #tf_type.shape<2x3>} : () -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @compilation_result(
  // CHECK: "tf.TPUCompilationResult"{{.*}} -> tensor<!tf_type.string>
  func.func @compilation_result() {
    %r = "tf.TPUCompilationResult"() : () -> tensor<*x!tf_type.string>
    return
  }

  // CHECK-LABEL: func @compile(
  // CHECK: "tf._TPUCompileMlir"{{.*}} -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  func.func @compile() {
    %r:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<*x!tf_type.string>, tensor<*x!tf_type.string>)
    return
  }

  // CHECK-LABEL: func @dynamic_copy(
  // CHECK: "tf.TPUCopyWithDynamicShape"{{.*}} -> tensor<2x3xf32>
  func.func @dynamic_copy(%a0: tensor<2x3xf32>, %a1: tensor<i32>) {
    %r = "tf.TPUCopyWithDynamicShape"(%a0, %a1) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @iteration(
  // CHECK: "tf.GlobalIterId"{{.*}} -> tensor<i64>
  func.func @iteration() {
    %r = "tf.GlobalIterId"() : () -> tensor<*xi64>
    return
  }

  // CHECK-LABEL: func @activations(
  // CHECK: "tf.TPUEmbeddingActivations"{{.*}} -> tensor<2x3xf32>
  func.func @activations(%a0: tensor<f32>, %a1: tensor<2x3xf32>) {
    %r = "tf.TPUEmbeddingActivations"(%a0, %a1) {table_id = 0, lookup_id = 0} : (tensor<f32>, tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @permutation(
  // CHECK: "tf.CollectivePermute"{{.*}} -> tensor<2x3xf32>
  func.func @permutation(%a0: tensor<2x3xf32>, %a1: tensor<2x2xi32>) {
    %r = "tf.CollectivePermute"(%a0, %a1) : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @gamma(
  // CHECK: "tf.RandomGamma"{{.*}} -> tensor<5x2x3xf32>
  func.func @gamma(%a1: tensor<2x3xf32>) {
    %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.RandomGamma"(%a0, %a1) : (tensor<1xi32>, tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @poisson(
  // CHECK: "tf.RandomPoissonV2"{{.*}} -> tensor<5x2x3xf32>
  func.func @poisson(%a1: tensor<2x3xf32>) {
    %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.RandomPoissonV2"(%a0, %a1) : (tensor<1xi32>, tensor<2x3xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @poisson_of_unranked_rates(
  // CHECK: "tf.RandomPoissonV2"{{.*}} -> tensor<*xf32>
  func.func @poisson_of_unranked_rates(%a1: tensor<*xf32>) {
    %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.RandomPoissonV2"(%a0, %a1) : (tensor<1xi32>, tensor<*xf32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @seeded_poisson(
  // CHECK: "tf.StatelessRandomPoisson"{{.*}} -> tensor<5xf32>
  func.func @seeded_poisson(%a1: tensor<2xi32>, %a2: tensor<f32>) {
    %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.StatelessRandomPoisson"(%a0, %a1, %a2) : (tensor<1xi32>, tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @stateful_truncated_normal(
  // CHECK: "tf.StatefulTruncatedNormal"{{.*}} -> tensor<5xf32>
  func.func @stateful_truncated_normal(%a0: tensor<!tf_type.resource>, %a1: tensor<i64>) {
    %a2 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.StatefulTruncatedNormal"(%a0, %a1, %a2) : (tensor<!tf_type.resource>, tensor<i64>, tensor<1xi32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @stateless_multinomial(
  // CHECK: "tf.StatelessMultinomial"{{.*}} -> tensor<4x5xi64>
  func.func @stateless_multinomial(%a0: tensor<4x6xf32>, %a2: tensor<2xi32>) {
    %a1 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
    %r = "tf.StatelessMultinomial"(%a0, %a1, %a2) : (tensor<4x6xf32>, tensor<i32>, tensor<2xi32>) -> tensor<*xi64>
    return
  }

  // CHECK-LABEL: func @stateless_parameterized_truncated_normal(
  // CHECK: "tf.StatelessParameterizedTruncatedNormal"{{.*}} -> tensor<5xf32>
  func.func @stateless_parameterized_truncated_normal(%a1: tensor<2xi32>, %a2: tensor<f32>, %a3: tensor<f32>, %a4: tensor<f32>, %a5: tensor<f32>) {
    %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.StatelessParameterizedTruncatedNormal"(%a0, %a1, %a2, %a3, %a4, %a5) : (tensor<1xi32>, tensor<2xi32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @stateless_random_binomial(
  // CHECK: "tf.StatelessRandomBinomial"{{.*}} -> tensor<5xf32>
  func.func @stateless_random_binomial(%a1: tensor<2xi32>, %a2: tensor<f32>, %a3: tensor<f32>) {
    %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tf.StatelessRandomBinomial"(%a0, %a1, %a2, %a3) : (tensor<1xi32>, tensor<2xi32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @stateless_random_get_alg(
  // CHECK: "tf.StatelessRandomGetAlg"{{.*}} -> tensor<i32>
  func.func @stateless_random_get_alg() {
    %r = "tf.StatelessRandomGetAlg"() : () -> tensor<*xi32>
    return
  }

  // CHECK-LABEL: func @stateless_random_get_key_counter_alg(
  // CHECK: "tf.StatelessRandomGetKeyCounterAlg"{{.*}} -> (tensor<1xui64>, tensor<2xui64>, tensor<i32>)
  func.func @stateless_random_get_key_counter_alg(%a0: tensor<2xi32>) {
    %r:3 = "tf.StatelessRandomGetKeyCounterAlg"(%a0) : (tensor<2xi32>) -> (tensor<*xui64>, tensor<*xui64>, tensor<*xi32>)
    return
  }

  // CHECK-LABEL: func @all_to_all(
  // CHECK: "tf.AllToAll"{{.*}} -> tensor<8x3xf32>
  func.func @all_to_all(%a0: tensor<4x6xf32>, %a1: tensor<1x2xi32>) {
    %r = "tf.AllToAll"(%a0, %a1) {concat_dimension = 0, split_dimension = 1, split_count = 2} : (tensor<4x6xf32>, tensor<1x2xi32>) -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @collate_tpu_embedding_memory(
  // CHECK: "tf.CollateTPUEmbeddingMemory"{{.*}} -> tensor<!tf_type.string>
  func.func @collate_tpu_embedding_memory(%a0: tensor<!tf_type.string>) {
    %r = "tf.CollateTPUEmbeddingMemory"(%a0) : (tensor<!tf_type.string>) -> tensor<*x!tf_type.string>
    return
  }

  // CHECK-LABEL: func @configure_tpu_embedding_memory(
  // CHECK: "tf.ConfigureTPUEmbeddingMemory"{{.*}} -> tensor<!tf_type.string>
  func.func @configure_tpu_embedding_memory(%a0: tensor<!tf_type.string>) {
    %r = "tf.ConfigureTPUEmbeddingMemory"(%a0) : (tensor<!tf_type.string>) -> tensor<*x!tf_type.string>
    return
  }

  // CHECK-LABEL: func @xla_recv_tpu_embedding_deduplication_data(
  // CHECK: "tf.XlaRecvTPUEmbeddingDeduplicationData"{{.*}} -> tensor<!tf_type.variant>
  func.func @xla_recv_tpu_embedding_deduplication_data() {
    %r = "tf.XlaRecvTPUEmbeddingDeduplicationData"() {config = ""} : () -> tensor<*x!tf_type.variant>
    return
  }

  // CHECK-LABEL: func @configure_and_initialize_global_tpu(
  // CHECK: "tf.ConfigureAndInitializeGlobalTPU"{{.*}} -> tensor<?xi32>
  func.func @configure_and_initialize_global_tpu() {
    %r = "tf.ConfigureAndInitializeGlobalTPU"() : () -> tensor<*xi32>
    return
  }

  // CHECK-LABEL: func @shutdown_tpu_system(
  // CHECK: "tf.ShutdownTPUSystem"{{.*}} -> tensor<i1>
  func.func @shutdown_tpu_system() {
    %r = "tf.ShutdownTPUSystem"() : () -> tensor<*xi1>
    return
  }

  // CHECK-LABEL: func @tpu_round_robin(
  // CHECK: "tf.TPURoundRobin"{{.*}} -> tensor<i32>
  func.func @tpu_round_robin() {
    %r = "tf.TPURoundRobin"() : () -> tensor<*xi32>
    return
  }

  // CHECK-LABEL: func @xla_recv_from_host(
  // CHECK: "tf.XlaRecvFromHost"{{.*}} -> tensor<2xf32>
  func.func @xla_recv_from_host() {
    %r = "tf.XlaRecvFromHost"() {shape = #tf_type.shape<2>, key = ""} : () -> tensor<*xf32>
    return
  }

  // CHECK-LABEL: func @xla_replica_id(
  // CHECK: "tf.XlaReplicaId"{{.*}} -> tensor<i32>
  func.func @xla_replica_id() {
    %r = "tf.XlaReplicaId"() : () -> tensor<*xi32>
    return
  }
}
