"""Keep a process waiting for each use of the two tools that nearly every test runs.

Much of a small test's time goes to copying the pages that either side touches after a fork. So `tfopt`
is forked from a server that does nothing else, and FileCheck, which keeps nothing between runs but
compiled patterns, runs in its server with no fork at all.
"""

import marshal
import os
import select
import signal
import socket
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import NoReturn

from tfopt import interrupts
from tfopt.testing.lit import processes, tools
from tfopt.testing.lit.processes import Process, ProcessContext

_FORKED = tools.MODULES["tfopt"]
_RESIDENT = tools.MODULES["tfopt-filecheck"]

# By process id too, since a fork inherits its parent's table but not the connections.
_idle: defaultdict[tuple[int, str], list["_Server"]] = defaultdict(list)


def start_tool(module: str, argv: Sequence[str], context: ProcessContext) -> Process:
    """Start one of our tools in the quickest way that keeps its runs apart.

    Servers remember `os.environ` as it was when they started: call `close_all` after changing it.
    """
    if module not in (_FORKED, _RESIDENT) or not processes.can_fork(context):
        return processes.start_module(module, argv, context)
    idle = _idle[os.getpid(), module]
    return _Run(idle.pop() if idle else _Server(module), idle, argv, context)


def close_all() -> None:
    """End the servers now. They also end by themselves when this process does."""
    for module in (_FORKED, _RESIDENT):
        for server in _idle.pop((os.getpid(), module), []):
            server.close()


class _Server:
    def __init__(self, module: str) -> None:
        self.connection, theirs = socket.socketpair()
        with theirs, open(os.devnull, "r+b") as nothing:
            context = ProcessContext(
                [theirs.fileno(), nothing.fileno(), nothing.fileno()], os.sep, os.environ
            )
            self.process = processes.fork(lambda: _serve(module), context)

    def close(self) -> int:
        self.connection.close()
        return self.process.wait()


class _Run(Process):
    """One use of a tool. Stopping it ends its server; otherwise the server goes back among the idle."""

    def __init__(
        self, server: _Server, idle: list[_Server], argv: Sequence[str], context: ProcessContext
    ) -> None:
        super().__init__(server.process.pid)
        self._server = server
        self._idle = idle
        variables = None if context.environment is os.environ else dict(context.environment)
        request = marshal.dumps((list(argv), context.folder, variables))
        with suppress(ConnectionError):  # `_reap` tells of it
            socket.send_fds(server.connection, [len(request).to_bytes(4)], context.descriptors)
            server.connection.sendall(request)

    def stop(self, seconds: float = processes.SECONDS_TO_STOP) -> None:
        if self.status is None and not self._has_ended():
            self._server.process.stop(2 * seconds)  # it has its own child to stop
            self.status = self._server.close() or -signal.SIGTERM
        self.wait()

    def _has_ended(self) -> bool:
        return bool(select.select([self._server.connection], [], [], 0)[0])

    def _reap(self, block: bool) -> int | None:
        if not (block or self._has_ended()):
            return None
        with suppress(ConnectionError):
            if reply := self._server.connection.recv(4, socket.MSG_WAITALL):
                self._idle.append(self._server)
                return int.from_bytes(reply, signed=True)
        return self._server.close() or 1


def _serve(module: str) -> NoReturn:
    connection = socket.socket(fileno=os.dup(0))
    usual_variables = dict(os.environ)
    if module == _FORKED:
        interrupts.raise_on_termination()
    with suppress(ConnectionError, KeyboardInterrupt):
        while True:
            size, descriptors, _, _ = socket.recv_fds(connection, 4, 3)
            if not size:
                break
            argv, folder, variables = marshal.loads(_receive(connection, int.from_bytes(size)))
            context = ProcessContext(descriptors, folder, os.environ if variables is None else variables)
            if module == _FORKED:
                status = _run_forked(module, argv, context)
            else:
                status = _run_here(module, argv, context)
                if variables is not None:
                    os.environ.clear()
                    os.environ.update(usual_variables)
            connection.sendall(status.to_bytes(4, signed=True))
    os._exit(0)


def _receive(connection: socket.socket, size: int) -> bytes:
    data = connection.recv(size, socket.MSG_WAITALL)
    if len(data) < size:
        raise ConnectionError
    return data


def _run_forked(module: str, argv: Sequence[str], context: ProcessContext) -> int:
    with ExitStack() as cleanup:
        with interrupts.postponed():
            process = processes.start_module(module, argv, context)
            cleanup.callback(process.stop)
        for descriptor in context.descriptors:
            os.close(descriptor)
        return process.wait()


def _run_here(module: str, argv: Sequence[str], context: ProcessContext) -> int:
    """Run the command in this process, with the streams and the folder that it would have had in its own."""
    processes.adopt(context)
    for descriptor in context.descriptors:
        os.close(descriptor)
    status: int = import_module(module).command.status_of(argv[1:])
    with open(os.devnull, "r+b") as nothing:  # let go of the pipes, so that their other ends see that
        for standard in range(3):
            os.dup2(nothing.fileno(), standard)
    sys.stdout.flush()  # what a failed run left unwritten must not reach the next one
    sys.stderr.flush()
    return status
