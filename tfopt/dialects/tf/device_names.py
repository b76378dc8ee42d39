"""Device names, such as `/job:worker/replica:0/task:1/device:GPU:0`."""

import re
from functools import lru_cache
from typing import NamedTuple

_NAME = r"(?:[A-Za-z][A-Za-z0-9_]*|\*)"
_NUMBER = r"(?:[0-9]{1,18}|\*)"
_PART = (
    rf"/job:(?P<job>{_NAME})|/replica:(?P<replica>{_NUMBER})|/task:(?P<task>{_NUMBER})"
    rf"|/device:(?P<type>{_NAME})(?::(?P<id>{_NUMBER}))?|/(?P<legacy>cpu|CPU|gpu|GPU):(?P<legacy_id>{_NUMBER})"
)


class DeviceName(NamedTuple):
    """A part that is absent, or is `*`, is None. `str` gives the canonical spelling."""

    job: str | None = None
    replica: int | None = None
    task: int | None = None
    type: str | None = None
    id: int | None = None

    def completed_from(self, other: "DeviceName") -> "DeviceName":
        """This name, with the parts that it lacks taken from `other`."""
        return other._replace(**{key: value for key, value in self._asdict().items() if value is not None})

    def __str__(self) -> str:
        parts = {"job": self.job, "replica": self.replica, "task": self.task}
        if self.type is not None:
            parts["device"] = f"{self.type}:{'*' if self.id is None else self.id}"
        return "".join(f"/{key}:{value}" for key, value in parts.items() if value is not None)


def parse_device_prefix(text: str) -> DeviceName:
    """Read the parts that come before the first fault, if there is one."""
    well_formed = re.match(f"(?:{_PART})*", text)
    return (parse_device(well_formed[0]) if well_formed else None) or DeviceName()


@lru_cache(maxsize=1024)
def parse_device(text: str) -> DeviceName | None:
    """Read a name whose parts may come in any order, or return None. The empty string is a name."""
    found: dict[str, str | None] = {}
    end = 0
    for part in re.finditer(_PART, text):
        if part.start() != end:
            return None
        end = part.end()
        if part["type"] or part["legacy"]:
            found.update(type=part["type"] or part["legacy"].upper(), id=part["id"] or part["legacy_id"])
        else:
            found.update({key: value for key, value in part.groupdict().items() if value})
    if end != len(text) and text != "/":
        return None
    given = {key: value for key, value in found.items() if value and value != "*"}
    replica, task, id = (int(given[key]) if key in given else None for key in ("replica", "task", "id"))
    return DeviceName(given.get("job"), replica, task, given.get("type"), id)
