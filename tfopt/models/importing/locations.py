"""The location of a node: its op, its name, and the Python stack that made it, if that was recorded."""

from collections.abc import Sequence

from tfopt.ir import CallSiteLoc, FileLoc, Location, NameLoc, fuse
from tfopt.models.importing.graph import NEXT_ITERATIONS, Node
from tfopt.protos.schema import Message


class Locations:
    def __init__(self, *debug_infos: Message) -> None:
        """Stack traces come from the first GraphDebugInfo that has one for a node."""
        self._debug_infos = [info for info in debug_infos if info.files]

    def of(self, node: Node, function: str) -> Location:
        origins = () if node.op in NEXT_ITERATIONS else node.origins
        names = [self._named(name, owner) for name, owner in (*origins, (node.name, function))]
        return fuse([NameLoc(f"{node.op}:"), *names])

    def _named(self, node: str, function: str) -> Location:
        name = f"{node}@{function}" if function else node
        traces = (_frames(info, key) for info in self._debug_infos for key in (name, f"{node}@{function}"))
        frames = next(filter(None, traces), None)
        if frames is None:
            return NameLoc(name)
        *inner, location = NameLoc(name, frames[0]), *frames[1:]
        for callee in reversed(inner):
            location = CallSiteLoc(callee, location)
        return location


def _frames(info: Message, key: str) -> Sequence[Location]:
    if key in info.name_to_trace_id and info.name_to_trace_id[key] in info.traces_by_id:
        trace = info.traces_by_id[info.name_to_trace_id[key]]
    elif key in info.traces:
        trace = info.traces[key]
    else:
        return ()
    frames = [
        info.frames_by_id[each] for each in trace.frame_id if each in info.frames_by_id
    ] or trace.file_line_cols
    return [
        FileLoc(info.files[frame.file_index], max(frame.line, 0), 1)
        for frame in frames
        if 0 <= frame.file_index < len(info.files)
    ]
