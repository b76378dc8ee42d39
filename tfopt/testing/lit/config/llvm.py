"""The part of `lit.llvm` that projects built on MLIR use. The names are lit's."""

import os
import re
import shlex
import shutil
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

from tfopt.errors import Error
from tfopt.testing.lit import conditions, tools
from tfopt.testing.lit.config.objects import LitConfig, TestingConfig


class FindTool(NamedTuple):
    name: str


class ToolSubst(NamedTuple):
    """Replaces the word `key` by a command. `pre` and `post` are the characters that may not touch it."""

    key: str
    command: "str | FindTool | None" = None
    pre: str = r".-^/\<"
    post: str = "-."
    verbatim: bool = False
    unresolved: str = "warn"
    extra_args: Sequence[str] | None = None

    def regex(self) -> str:
        if self.verbatim:
            return self.key
        before = rf"(?<![\w{re.escape(self.pre or '')}])"
        return rf"{before}{self.key}(?![\w{re.escape(self.post or '')}])"


class LLVMConfig:
    """`llvm_config`."""

    def __init__(self, lit_config: LitConfig, config: TestingConfig) -> None:
        self.lit_config = lit_config
        self.config = config
        self.use_lit_shell = True
        config.available_features.update(conditions.host_features())
        if triple := getattr(config, "target_triple", None):
            config.available_features.add(f"target={triple}")
        if getattr(config, "enable_assertions", False):
            config.available_features.add("asserts")

    def with_environment(self, variable: str, value: str | Sequence[str], append_path: bool = False) -> None:
        """Set a variable. Despite its name, `append_path` puts the folders first."""
        folders = [value] if isinstance(value, str) else list(value)
        if append_path and (present := self.config.environment.get(variable)):
            folders += [folder for folder in present.split(os.pathsep) if folder not in folders]
        self.config.environment[variable] = os.pathsep.join(folders)

    def with_system_environment(self, variables: str | Iterable[str], append_path: bool = False) -> None:
        for variable in [variables] if isinstance(variables, str) else variables:
            if value := os.environ.get(variable):
                self.with_environment(variable, value, append_path)

    def clear_environment(self, variables: Iterable[str]) -> None:
        for variable in variables:
            self.config.environment.pop(variable, None)

    def use_default_substitutions(self) -> None:
        """FileCheck, `not`, `count` and `%python` are there already."""

    def add_tool_substitutions(
        self, wanted: Iterable[str | ToolSubst], search_dirs: str | Sequence[str] | None = None
    ) -> bool:
        folders = search_dirs or getattr(self.config, "llvm_tools_dir", "")
        path = folders if isinstance(folders, str) else os.pathsep.join(folders)
        for each in wanted:
            tool = ToolSubst(each) if isinstance(each, str) else each
            if command := self._command(tool, path):
                self.config.substitutions.append(
                    (tool.regex(), " ".join([command, *(tool.extra_args or ())]))
                )
        return True

    def _command(self, tool: ToolSubst, path: str) -> str | None:
        if isinstance(tool.command, str):
            return tool.command
        name = tool.command.name if tool.command else tool.key
        if name in (*tools.MODULES, "FileCheck"):
            return name
        if found := shutil.which(name, path=path):
            return shlex.quote(found)
        if name in (*tools.ALIASES, *tools.UTILITIES):
            return name
        if tool.unresolved == "fatal":
            raise Error(f"there is no tool '{name}' in '{path}'")
        if tool.unresolved == "warn":
            self.lit_config.note(f"there is no tool '{name}' in '{path}'")
        return None

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"tfopt-lit does not support 'llvm_config.{name}'")
