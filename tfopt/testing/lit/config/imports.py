"""The `lit` package as configuration files see it, whether or not LLVM's is installed."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import NoReturn

from tfopt.errors import Error
from tfopt.testing.lit.config import llvm, objects


class _Module(ModuleType):
    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise Error(f"tfopt-lit does not support '{self.__name__}.{name}'")  # `import` would hide another


def _which(command: str, paths: str | None = None) -> str | None:
    return shutil.which(command, path=paths)


def _as_bool(value: object) -> bool:
    word = str(value or "").lower()
    if word not in ("1", "true", "on", "yes", "", "0", "false", "off", "no"):
        raise ValueError(f"'{value}' is neither true nor false")
    return word in ("1", "true", "on", "yes")


def stand_ins() -> dict[str, ModuleType]:
    """New modules, by name. They hold what `lit.llvm.initialize` was last given."""

    def initialize(lit_config: objects.LitConfig, config: objects.TestingConfig) -> None:
        vars(modules["lit.llvm"])["llvm_config"] = llvm.LLVMConfig(lit_config, config)

    members: dict[str, dict[str, object]] = {
        "lit": {},
        "lit.formats": {"ShTest": objects.ShTest},
        "lit.util": {"which": _which, "pythonize_bool": _as_bool, "usable_core_count": os.cpu_count},
        "lit.TestingConfig": {"SubstituteCaptures": objects.SubstituteCaptures},
        "lit.llvm": {"initialize": initialize, "llvm_config": None},
        "lit.llvm.subst": {"ToolSubst": llvm.ToolSubst, "FindTool": llvm.FindTool},
    }
    modules: dict[str, ModuleType] = {name: _Module(name) for name in members}
    for name, module in modules.items():
        vars(module).update(members[name], __path__=[])
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(modules[parent], child, module)
    return modules


@contextmanager
def importable(modules: dict[str, ModuleType]) -> Iterator[None]:
    hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "lit"}
    sys.modules.update(modules)
    try:
        yield
    finally:
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)
