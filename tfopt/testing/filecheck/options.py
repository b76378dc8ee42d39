"""The settings that decide a verdict."""

from collections.abc import Sequence
from typing import NamedTuple


class FileCheckOptions(NamedTuple):
    """One field for each flag of the same name."""

    check_prefixes: Sequence[str] = ()
    comment_prefixes: Sequence[str] = ()
    defines: Sequence[str] = ()
    implicit_check_not: Sequence[str] = ()
    allow_deprecated_dag_overlap: bool = False
    allow_unused_prefixes: bool = False
    enable_var_scope: bool = False
    ignore_case: bool = False
    match_full_lines: bool = False
    strict_whitespace: bool = False
    verbosity: int = 0

    @property
    def checks(self) -> Sequence[str]:
        """The prefixes of directives, given or default."""
        return self.check_prefixes or ("CHECK",)

    @property
    def comments(self) -> Sequence[str]:
        """The prefixes of comments, given or default."""
        return self.comment_prefixes or ("COM", "RUN")

    @property
    def keeps_margins(self) -> bool:
        """Whether the blanks around a pattern are part of it."""
        return self.strict_whitespace and self.match_full_lines
