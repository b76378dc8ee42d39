"""The results of the launches and the `parallel_execute` ops around a TPU program."""

from collections.abc import Collection

from tfopt.ir import Operation, Value


def returned_values(wrapper: Operation) -> list[Value]:
    """The value inside a launch or a `parallel_execute` that each of its results stands for."""
    return [value for region in wrapper.regions for value in region.entry.terminator.operands]


def stop_returning(wrapper: Operation, indices: Collection[int]) -> None:
    """Drop unused results of a launch or a `parallel_execute`, and all its attributes but `device`."""
    start = 0
    for region in wrapper.regions:
        last = region.entry.terminator
        returned = list(enumerate(last.operands, start))
        last.set_operands(value for index, value in returned if index not in indices)
        start += len(returned)
    wrapper.erase_results(indices)
    wrapper.attributes = wrapper.attributes.only("device")
