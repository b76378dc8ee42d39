"""What `umask` and `ulimit` set for the later commands of a test."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from tfopt.errors import Error

_RESOURCES = {
    "-c": ("RLIMIT_CORE", 1),
    "-f": ("RLIMIT_FSIZE", 1),
    "-n": ("RLIMIT_NOFILE", 1),
    "-s": ("RLIMIT_STACK", 1024),
    "-t": ("RLIMIT_CPU", 1),
    "-v": ("RLIMIT_AS", 1024),
}


class ProcessLimits(NamedTuple):
    umask: int | None = None
    resources: tuple[tuple[int, int], ...] = ()

    def with_umask(self, arguments: Sequence[str]) -> "ProcessLimits":
        if not hasattr(os, "fork"):
            raise Error("'umask' is not supported on this system")
        if len(arguments) != 1 or not re.fullmatch("0*[0-7]{1,3}", arguments[0]):
            raise Error("'umask' takes one octal number")
        return self._replace(umask=int(arguments[0], 8))

    def with_ulimit(self, arguments: Sequence[str]) -> "ProcessLimits":
        try:
            import resource
        except ImportError:
            raise Error("'ulimit' is not supported on this system") from None
        flag, amount = arguments if len(arguments) == 2 else ("", "")
        if flag not in _RESOURCES or not re.fullmatch("[0-9]{1,15}|unlimited", amount):
            raise Error(f"'ulimit' takes one of {', '.join(_RESOURCES)}, and a number or 'unlimited'")
        name, unit = _RESOURCES[flag]
        kind = getattr(resource, name)
        value = resource.RLIM_INFINITY if amount == "unlimited" else int(amount) * unit
        most = resource.getrlimit(kind)[1]
        if most != resource.RLIM_INFINITY and (amount == "unlimited" or value > most):
            raise Error(f"'ulimit {flag}' cannot go above {most // unit}")
        return self._replace(resources=tuple((dict(self.resources) | {kind: value}).items()))

    def apply(self) -> None:
        """Limit this process, which is about to become the command."""
        import resource

        if self.umask is not None:
            os.umask(self.umask)
        for kind, value in self.resources:
            resource.setrlimit(kind, (value, value))


NO_LIMITS = ProcessLimits()
