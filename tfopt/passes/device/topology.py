"""A TPU topology: a mesh of four dimensions, and the place in it of each TPU."""

from collections.abc import Sequence

from tfopt.dialects.tf.device_names import DeviceName

RANK = 4
Coordinate = tuple[int, ...]


class Unassignable(Exception):
    """Why devices cannot be assigned. Callers put the reason into a message of their own."""


class Topology:
    """Reads a binary `TopologyProto` that describes `tpus`, which has one list for each task."""

    def __init__(self, data: bytes, tpus: Sequence[Sequence[DeviceName]]) -> None:
        from google.protobuf.message import DecodeError

        from tfopt.protos import schema

        try:
            message = schema.message_class("TopologyProto", "xla").FromString(data)
        except DecodeError:
            raise Unassignable("failed to parse 'topology' attribute to TopologyProto") from None
        self.mesh: Coordinate = tuple(message.mesh_shape)
        self._check_mesh()
        tasks, per_task = len(tpus), len(tpus[0])
        if message.num_tasks != tasks:
            raise Unassignable(
                "number of tasks from available TPU devices must be 'num_tasks' in 'topology' "
                f"({message.num_tasks}), got {tasks}"
            )
        if message.num_tpu_devices_per_task != per_task:
            raise Unassignable(
                "number of TPU devices available per task must be 'num_tpu_devices_per_task' in 'topology' "
                f"({message.num_tpu_devices_per_task}), got {per_task}"
            )
        numbers = list(message.device_coordinates)
        if len(numbers) != tasks * per_task * RANK:
            raise Unassignable(
                "length of 'device_coordinates' in 'topology' must be 'num_tasks' * 'num_tpus_per_task' * 4 "
                f"({tasks} * {per_task} * 4), got {len(numbers)}"
            )
        self._tpus: dict[Coordinate, DeviceName] = {}
        for coordinate, tpu in zip(
            _coordinates(numbers), (tpu for task in tpus for tpu in task), strict=True
        ):
            self._check_inside(coordinate, "topology")
            if coordinate in self._tpus:
                raise Unassignable(f"'topology' has duplicate device coordinate {coordinate}")
            self._tpus[coordinate] = tpu

    def select(self, numbers: Sequence[int]) -> dict[int, DeviceName]:
        """The TPUs at a flat list of coordinates, in order, by their ids in the mesh."""
        selected: dict[int, DeviceName] = {}
        width, height, _, cores = self.mesh
        for coordinate in _coordinates(numbers):
            self._check_inside(coordinate, "device_assignment")
            if coordinate not in self._tpus:
                raise Unassignable(
                    f"no TPU device found for 'device_assignment' device coordinate {coordinate}"
                )
            x, y, z, core = coordinate
            id = (x + width * (y + height * z)) * cores + core
            if id in selected:
                raise Unassignable(f"'device_assignment' has duplicate device coordinate {coordinate}")
            if id >= 1 << 31:
                raise Unassignable(f"the id of device coordinate {coordinate} does not fit 32 bits")
            selected[id] = self._tpus[coordinate]
        return selected

    def _check_mesh(self) -> None:
        if len(self.mesh) != RANK:
            raise Unassignable(f"'topology' 'mesh_shape' must be rank 4, got rank {len(self.mesh)}")
        for axis, size in enumerate(self.mesh):
            if size < 1:
                raise Unassignable(f"'topology' 'mesh_shape' dimension {axis} must be positive, got {size}")

    def _check_inside(self, coordinate: Coordinate, attribute: str) -> None:
        if not all(0 <= index < size for index, size in zip(coordinate, self.mesh, strict=True)):
            raise Unassignable(
                f"device coordinate {coordinate} in '{attribute}' is outside of mesh shape {self.mesh}"
            )


def _coordinates(numbers: Sequence[int]) -> list[Coordinate]:
    return [tuple(numbers[at : at + RANK]) for at in range(0, len(numbers), RANK)]
