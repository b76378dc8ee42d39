"""The location of a node: its op, its name, and the Python stack that made it, if that was recorded."""

from collections.abc import Sequence
from itertools import starmap

from tfopt.ir import CallSiteLoc, FileLoc, Location, NameLoc, fuse
from tfopt.models.graph.nodes import NEXT_ITERATIONS, Node
from tfopt.protos.schema import Message


class Locations:
    def __init__(self, graph_def: Message, debug_infos: Sequence[Message]) -> None:
        """Stack traces come from the graph itself, or else from one of the GraphDebugInfos."""
        self._own = graph_def.debug_info if graph_def.debug_info.files else None
        self._others = debug_infos

    def of(self, node: Node, function: str) -> Location:
        origins = () if node.op in NEXT_ITERATIONS else node.origins
        names = [self._named(name, owner) for name, owner in (*origins, (node.name, function))]
        return fuse([NameLoc(f"{node.op}:"), *names])

    def _named(self, node: str, function: str) -> Location:
        name = f"{node}@{function}" if function else node
        places = [(info, key) for info in self._others for key in (name, f"{node}@{function}")]
        if self._own is not None:
            places.insert(0, (self._own, name))
        frames = next(filter(None, starmap(_frames, places)), None)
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
