"""Parse the shell language of RUN lines. As in lit's own shell, `$`, `(` and `#` are plain text."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.testing.lit.substitutions import PATH_MARK
from tfopt.testing.lit.tools import own_name, own_words

_MAX_PIPELINE = 50
_TOKEN = re.compile(
    r"""(?P<redirection> &>>? | [0-9]?(?:<<|>>|>&|<&|>|<) )
      | (?P<operator> && | \|\| | \|& | [|;&] )
      | (?P<word> (?> (?: '[^']*+' | "(?>(?:[^"\\]++|\\.)*)" | \\. | [^ \t'"\\|&;<>]++ )+ ) )
      | (?P<unclosed> [^ \t] )""",
    re.VERBOSE | re.DOTALL,
)
_WORD_PART = re.compile(r"""'([^']*)'|"((?>(?:[^"\\]++|\\.)*))"|\\(.)|([^'"\\]+)""", re.DOTALL)
_PATH_MARK = re.compile(f"({PATH_MARK})")
_ASSIGNMENT = re.compile(r"[A-Za-z_][A-Za-z_0-9]*=")


class Word(NamedTuple):
    text: str
    glob: str = ""
    """The pattern to look for, if the word has a `*` or `?` outside quotes."""

    def __str__(self) -> str:
        if not self.glob:
            return shlex.quote(self.text)
        pieces = re.findall(r"\[(.)\]|([*?])|([^[*?]+)", self.glob, re.DOTALL)
        return "".join(wildcard or shlex.quote(escaped or plain) for escaped, wildcard, plain in pieces)


class Redirection(NamedTuple):
    descriptor: int
    operator: str
    """`<`, `>` or `>>` before a path, or `>&` before another descriptor."""
    target: str

    def __str__(self) -> str:
        is_usual = self.descriptor == (0 if self.operator == "<" else 1)
        return f"{'' if is_usual else self.descriptor}{self.operator}{shlex.quote(self.target)}"


class ShellCommand:
    """A program and its arguments, with what `not`, `env` and `NAME=value` in front of it ask for."""

    def __init__(self, words: Sequence[Word], redirections: Sequence[Redirection] = ()) -> None:
        self.words = list(words)
        self.redirections = list(redirections)
        self.negations: list[str] = []
        """Each is `not` or `not --crash`; the outermost comes first."""
        self.variables: dict[str, str | None] = {}
        """Changes to the environment, where `None` removes a variable."""
        self.inherits_environment = True
        while self._take_prefix():
            pass

    @property
    def name(self) -> str:
        return self.words[0].text

    def _take_prefix(self) -> bool:
        match [word.text for word in self.words[:4]]:
            case []:
                raise Error("expected a command")
            case ["not", "--crash", *_]:
                self.negations.append("not --crash")
                del self.words[:2]
            case ["not" | "!", *_]:
                self.negations.append("not")
                del self.words[0]
            case ["env", "-u", name, *_]:
                self.variables[name] = None
                del self.words[1:3]
            case ["env", "-i" | "-", *_]:
                self.variables.clear()
                self.inherits_environment = False
                del self.words[1]
            case ["env", word, *_] if _ASSIGNMENT.match(word):
                self._assign(self.words.pop(1).text)
            case ["env", word, *_] if not word.startswith("-"):
                del self.words[0]
            case [word] if _ASSIGNMENT.match(word):
                raise Error(f"expected a command after '{word}'; 'export {word}' sets it for later ones")
            case [word, *_] if _ASSIGNMENT.match(word):
                self._assign(self.words.pop(0).text)
            case _:
                return False
        return True

    def _assign(self, assignment: str) -> None:
        name, _, value = assignment.partition("=")
        self.variables[name] = value

    def __str__(self) -> str:
        """The command quoted for a POSIX shell, with our tools under the names they are installed by."""
        settings = [] if self.inherits_environment else ["-i"]
        settings += [f"-u {shlex.quote(name)}" for name, value in self.variables.items() if value is None]
        settings += [
            f"{name}={shlex.quote(text)}" for name, text in self.variables.items() if text is not None
        ]
        environment = ["env", *settings] if settings else []
        program = own_words(self.name) if own_name(self.name) else self.words[:1]
        return " ".join(
            map(str, [*self.negations, *environment, *program, *self.words[1:], *self.redirections])
        )


class ShellPipeline(NamedTuple):
    after: str
    """The operator that joins it to the pipeline before: `&&`, `||`, or `;`, which the first one has too."""
    commands: list[ShellCommand]

    def __str__(self) -> str:
        return " | ".join(map(str, self.commands))


def parse(text: str, paths: Mapping[str, str]) -> list[ShellPipeline]:
    """Parse one RUN line, filling in `paths` for `%s` and its like."""
    if "\0" in text:
        raise Error("a command cannot hold a NUL character")
    pipelines = [ShellPipeline(";", [])]
    words: list[Word] = []
    redirections: list[Redirection] = []
    tokens = _tokens(text)
    for kind, token in tokens:
        if kind == "word":
            words.append(_word(token, paths))
        elif kind == "redirection":
            kind, target = next(tokens)
            if kind != "word":
                raise Error(f"expected a file name after '{token}'")
            redirections += _redirections(token, _word(target, paths).text)
        elif words:
            if token == "|&":
                redirections.append(Redirection(2, ">&", "1"))
            pipelines[-1].commands.append(ShellCommand(words, redirections))
            words, redirections = [], []
            if len(pipelines[-1].commands) > _MAX_PIPELINE:
                raise Error(f"a pipeline has at most {_MAX_PIPELINE} commands")
            if token not in ("|", "|&"):
                pipelines.append(ShellPipeline(token or ";", []))
        elif token:
            raise Error(f"expected a command before '{token}'")
        elif redirections or pipelines[-1] != ShellPipeline(";", []):
            raise Error("expected a command at the end of the line; a '\\' there continues it on the next")
    return pipelines[:-1]


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Yield each token's kind and text, and then an empty operator for the end."""
    for match in _TOKEN.finditer(text):
        if match.lastgroup == "unclosed":
            raise Error(
                "nothing follows the '\\'" if match[0] == "\\" else f"the quote {match[0]} is never closed"
            )
        if match[0] == "&":
            raise Error("running a command in the background with '&' is not supported")
        yield str(match.lastgroup), match[0]
    yield "operator", ""


def _word(source: str, paths: Mapping[str, str]) -> Word:
    pieces: list[tuple[str, bool]] = []  # each with whether its wildcards count
    for single, double, escaped, bare in _WORD_PART.findall(source):
        if "\\" in double:
            double = re.sub(r'\\([\\"$`])', r"\1", double)
        for index, piece in enumerate(_PATH_MARK.split(single or double or escaped or bare)):
            pieces.append((paths[piece], False) if index % 2 else (piece, bool(bare)))
    text = "".join(piece for piece, _ in pieces)
    if not any(is_bare and ("*" in piece or "?" in piece) for piece, is_bare in pieces):
        return Word(text)
    escaped_pieces = (re.sub(r"\[" if is_bare else r"[*?[]", r"[\g<0>]", piece) for piece, is_bare in pieces)
    return Word(text, "".join(escaped_pieces))


def _redirections(token: str, target: str) -> list[Redirection]:
    if token.startswith("&") or (token == ">&" and not target.isdigit() and target != "-"):
        return [Redirection(1, token.strip("&"), target), Redirection(2, ">&", "1")]
    operator = token.lstrip("012")
    default = 0 if "<" in operator else 1
    descriptor = default if token == operator else int(token[0])
    if operator in ("<", ">", ">>"):
        return [Redirection(descriptor, operator, target)]
    if operator in (">&", "<&") and target in ("0", "1", "2"):
        return [Redirection(descriptor, ">&", target)]
    raise Error(f"the redirection '{token}{target}' is not supported")
