"""Writing the `TPUCompileMetadataProto` of a cluster."""

from collections.abc import Iterator

from google.protobuf.message import DecodeError

from tfopt.dialects.tf.hashes import fingerprint
from tfopt.ir import TRUE, ArrayAttr, IntegerAttr, Operation, StringAttr, functions
from tfopt.passes.device.assignment import Assignment
from tfopt.passes.device.sharding import strings
from tfopt.protos import schema
from tfopt.protos.dtypes import dtype_of, set_shape
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError
from tfopt.protos.text import to_text

_STEP_MARKER, _SPMD, _OPTIONS = (
    "step_marker_location",
    "use_spmd_for_xla_partitioning",
    "tpu_compile_options_proto",
)
_INPUTS, _OUTPUTS = "input_sharding_configuration", "output_sharding_configuration"


def build_metadata(cluster: Operation, callee: Operation, assignment: Assignment) -> Message:
    """All of it but the fingerprint."""
    replicas, cores = len(assignment.tpus), len(assignment.tpus[0])
    metadata = schema.new(
        "TPUCompileMetadataProto", "xla", num_replicas=replicas, num_cores_per_replica=cores
    )
    _set_step_marker(metadata, cluster)
    if assignment.ids is not None:
        devices = metadata.device_assignment
        devices.replica_count, devices.computation_count = replicas, cores
        for ids in zip(*assignment.ids, strict=True):
            devices.computation_devices.add(replica_device_ids=ids)
    if cluster.attr(_SPMD, IntegerAttr) is None:
        raise cluster.op_error(f"requires attribute '{_SPMD}'")
    metadata.use_spmd_for_xla_partitioning = cluster.flag(_SPMD)
    metadata.use_shardy_partitioner = cluster.flag("use_shardy_partitioner")
    if (options := cluster.attr(_OPTIONS, StringAttr)) is not None:
        metadata.compile_options.SetInParent()
        try:
            metadata.compile_options.MergeFromString(options.data)
        except DecodeError:
            raise cluster.op_error(f"has a '{_OPTIONS}' that is not a TPUCompileOptions") from None
    _add_arguments(metadata, cluster, callee)
    for sharding in _shardings(cluster, _OUTPUTS, _checked_array(cluster, _OUTPUTS, len(cluster.results))):
        metadata.retvals.add(sharding=sharding)
    return metadata


def metadata_attribute(metadata: Message, module: StringAttr, as_text: bool) -> StringAttr:
    metadata.mlir_fingerprint = fingerprint(module.data)
    return StringAttr(to_text(metadata) if as_text else metadata.SerializeToString())


def _set_step_marker(metadata: Message, cluster: Operation) -> None:
    marker = cluster.string(_STEP_MARKER)
    if marker is None:
        raise cluster.op_error(f"requires attribute '{_STEP_MARKER}'")
    known = {
        value.name: value.number
        for value in metadata.DESCRIPTOR.fields_by_name[_STEP_MARKER].enum_type.values
    }
    if marker and marker not in known:
        raise cluster.op_error(f"bad '{_STEP_MARKER}' attribute with value '{marker}'")
    metadata.step_marker_location = known.get(marker, 0)


def _add_arguments(metadata: Message, cluster: Operation, callee: Operation) -> None:
    shardings = _shardings(cluster, _INPUTS, _checked_array(cluster, _INPUTS, len(cluster.operands)))
    dynamic = set(cluster.integers("_dynamic_arg_index") or ())
    for index, type in enumerate(cluster.operand_types):
        try:
            dtype = dtype_of(type, keep_ref=True)
        except StatusError:
            reason = f"Converting {type.element} to DataType"
            raise cluster.op_error(f"failed to determine operand type at index {index}: {reason}") from None
        is_same = functions.argument_attr(callee, index, "mhlo.is_same_data_across_replicas") is TRUE
        argument = metadata.args.add(
            dtype=dtype,
            kind="VARIABLE" if type.is_tf("resource") else "PARAMETER",
            sharding=next(shardings),
            is_same_data_across_replicas=is_same,
            is_bounded_dynamic_dim=[index in dynamic],
        )
        set_shape(argument.shape, type.shape)


def _checked_array(cluster: Operation, name: str, size: int) -> ArrayAttr:
    array = cluster.attr(name, ArrayAttr)
    if array is None:
        raise cluster.op_error(f"requires attribute '{name}'")
    if len(array) != size:
        raise cluster.op_error(
            f"bad '{name}' attribute, expected array attribute of size {size}, got size {len(array)}"
        )
    return array


def _shardings(cluster: Operation, name: str, array: ArrayAttr) -> Iterator[Message]:
    for index, item in enumerate(array):
        bad = f"bad '{name}' attribute at index {index}"
        if not isinstance(item, StringAttr):
            raise cluster.op_error(f"{bad}, not a string")
        failure = f"{bad} with value '{item.value}': failed to parse to xla::OpSharding"
        try:
            message = strings.to_message(item.data)
            strings.decode(item.data)
        except strings.Malformed as reason:
            raise cluster.op_error(f"{failure}: {reason}") from None
        if message is None:
            raise cluster.op_error(failure)
        yield message
