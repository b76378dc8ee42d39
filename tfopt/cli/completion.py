"""Scripts that teach a shell the flags of `tfopt`."""

import re
from collections.abc import Iterable

_SCRIPTS = {
    "bash": """_tfopt() {
  local word=${COMP_WORDS[COMP_CWORD]} prefix=
  [[ $word == --* ]] && prefix=-
  [[ $word == -* ]] && COMPREPLY=($(compgen -P "$prefix" -W 'FLAGS' -- "${word#$prefix}"))
  return 0
}
complete -o default -F _tfopt tfopt""",
    "zsh": """_tfopt() {
  if [[ $PREFIX == -* ]]; then compadd -- FLAGS; else _files; fi
}
compdef _tfopt tfopt""",
    "fish": """for flag in FLAGS
  complete -c tfopt -o (string sub -s 2 -- $flag)
end""",
}

SHELLS = list(_SCRIPTS)


def script(shell: str, names: Iterable[str]) -> str:
    """A plugin may name a pass anything, so names that a shell would act on are left out."""
    flags = sorted(f"-{name}" for name in names if re.fullmatch(r"[A-Za-z0-9_.-]+", name))
    return _SCRIPTS[shell].replace("FLAGS", " ".join(flags))
