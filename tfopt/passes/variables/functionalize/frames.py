"""The frames of a graph: which ops run once, and which in each iteration of which loop."""

from dataclasses import dataclass, field

from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf_executor import FETCH, SINK, SOURCE, data_operands, unwrapped
from tfopt.dialects.tf_executor.islands import contents
from tfopt.ir import TOKEN, Diagnostic, Operation, Value
from tfopt.ir.traversal import post_order

ENTER = "tf_executor.Enter"
EXIT = "tf_executor.Exit"
MERGE = "tf_executor.Merge"
LOOP_COND = "tf_executor.LoopCond"

MOST_NESTING = 200


@dataclass(eq=False)
class LoopFrame:
    """The ops of a frame. Its Enters count as the parent's, and its Exits as its own."""

    parent: "LoopFrame | None" = None
    depth: int = 0
    enters: list[Operation] = field(default_factory=list)
    exits: list[Operation] = field(default_factory=list)
    members: "list[Operation | LoopFrame]" = field(default_factory=list)
    """With each child frame as one member."""
    children: dict[str, "LoopFrame"] = field(default_factory=dict)

    def child(self, enter: Operation) -> "LoopFrame":
        name = enter.string("frame_name", "")
        if name not in self.children:
            if self.depth == MOST_NESTING:
                raise refusal(enter, f"loops may nest only {MOST_NESTING} deep")
            self.children[name] = LoopFrame(self, self.depth + 1)
            self.members.append(self.children[name])
        return self.children[name]


def refusal(op: Operation, reason: str) -> Diagnostic:
    name = name_in_location(unwrapped(op))
    return op.error(f"cannot functionalize {f'node {name!r}' if name else 'this node'}: {reason}")


def inputs_of(op: Operation) -> list[Value]:
    """Data and control, with the outer values that an island uses."""
    captured = [value for region in op.regions for value in region.captured_values()]
    return [value for value in (*captured, *op.operands) if value.type is not TOKEN]


def is_loop_merge(op: Operation) -> bool:
    return op.name == MERGE and any(value.defined_by(SOURCE) for value in data_operands(op))


def frames_of_results(graph: Operation, root: LoopFrame) -> dict[Operation | None, LoopFrame]:
    """Sort the ops into frames under `root`, and return the frame that the results of each are in."""
    found: dict[Operation | None, LoopFrame] = {}
    for op in contents(graph):
        if op.name == SOURCE:
            continue
        frames = {found.get(each.op, root) for each in inputs_of(op) if not each.defined_by(SOURCE)}
        if len(frames) > 1:
            raise refusal(op, "its inputs come from different frames")
        frame = found[op] = frames.pop() if frames else root
        if op.name == ENTER:
            found[op] = frame.child(op)
            found[op].enters.append(op)
            continue
        frame.members.append(op)
        if op.name in (EXIT, SINK, LOOP_COND) or is_loop_merge(op):
            if frame.parent is None:
                raise refusal(op, "it is part of a loop, but no Enter leads to it")
            if op.name == EXIT:
                frame.exits.append(op)
                found[op] = frame.parent
    return found


def find_frames(graph: Operation) -> LoopFrame:
    """The root frame. The members of each frame come after those that they use."""
    root = LoopFrame()
    found = frames_of_results(graph, root)
    for value in graph.body.terminator.operands:
        if value.op is not None and found.get(value.op, root) is not root:
            raise refusal(value.op, "it is fetched from inside a loop")
    for op in graph.body:
        if op.name == SOURCE or (op.name == ENTER and not op.flag("is_constant")):
            _check_feeds_only_merges(op)
    frames = [root]
    for frame in frames:
        _sort_members(frame)
        frames += frame.children.values()
    return root


def _check_feeds_only_merges(op: Operation) -> None:
    for user in op.users():
        if not (is_loop_merge(user) or (user.name == SINK and user.operands[1].op is not op)):
            where = op if user.name == FETCH else user
            raise refusal(
                where, "only a loop's Merge may use a NextIteration, or an Enter that is not constant"
            )


def _sort_members(frame: LoopFrame) -> None:
    owners: dict[Operation | None, Operation | LoopFrame] = {}
    for member in frame.members:
        owners |= dict.fromkeys(member.exits if isinstance(member, LoopFrame) else [member], member)

    def producers(member: Operation | LoopFrame) -> list[Operation | LoopFrame]:
        ops = member.enters if isinstance(member, LoopFrame) else [member]
        return [owners[value.op] for op in ops for value in inputs_of(op) if value.op in owners]

    edges = {member: producers(member) for member in frame.members}
    frame.members = post_order(edges, edges.__getitem__)
    position = {member: index for index, member in enumerate(frame.members)}
    for member, sources in edges.items():
        if any(position[source] >= position[member] for source in sources):
            op = member.enters[0] if isinstance(member, LoopFrame) else member
            raise refusal(op, "a loop needs its own result to start")
