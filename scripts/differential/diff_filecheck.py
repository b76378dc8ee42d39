#!/usr/bin/env python3
"""Compare tfopt-filecheck with LLVM's FileCheck on generated and mutated cases.

    scripts/differential/diff_filecheck.py PATH/TO/FileCheck [--cases 5000] [--seed 0] [--corpus FOLDER]

The exit statuses must agree. Where a case passes, so must the place of every match and capture,
which both tools print under -v. Each disagreement is shrunk and shown. With --corpus, real check
files from that folder are mutated too, each FILE against its FILE.expected.
"""

# ruff: noqa: SIM905

import argparse
import contextlib
import io
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tfopt.cli import filecheck

WORDS = ["a", "b", "ab", "A", "x1", "foo", "%0", "%1", "1", "2", "10", "-3", "007", "0x1f", "FF", "[a]", "é"]
ATOMS = [
    *"aaabbb.. A1_-]}{,",
    *r"\. \d \n \[ \\ \1 [ab] [^a] [a-c] []a] [^]] [a-] [--a] [\d] [A-Z] [^A] [0-9] ()".split(),
    *"[[:alpha:]] [[:space:]] [^[:space:]] [[:upper:]] [[:punct:]] [[:cntrl:]] [[:<:]] [[:>:]] ^ $".split(),
    *"[[.a.]] [[=b=]] [[.space.]-a] [[.newline.]]".split(),
]
REPEATS = [*[""] * 9, *"***++??", "{2}", "{0,1}", "{1,2}", "{2,}", "{0}", "{0,}", "{1,3}", "{0,2}"]
SUFFIXES = [*[""] * 6, *["-DAG"] * 4, *["-NOT", "-NEXT", "-SAME", "-LABEL"] * 2, "-COUNT-2", "{LITERAL}"]
FORMATS = [*[""] * 8, "%u,", "%d,", "%d,", "%x,", "%X,", "%#x,", "%#X,", "%.2u,", "%.3d,", "%#.2x,", "%.2,"]
NUMBERS = ["0", "1", "2", "3", "10", "-1", "-7", "0x1f", "0b11", "010", "0o7", str(2**63), str(2**64 - 1)]
FLAGS = [
    *"-match-full-lines -strict-whitespace -ignore-case -enable-var-scope -allow-empty".split() * 2,
    *"-allow-unused-prefixes -allow-deprecated-dag-overlap -check-prefixes=CHECK,B -check-prefix=B".split(),
    *"-check-prefixes=CHECK,CHECK-B -comment-prefixes=B -check-prefix=COM -check-prefix=CHECK".split(),
    *"-DX=a -DX=b -DY= -D$G=foo -D#N=1 -D#N=2 -D#%x,M=10 -D#M=N+1 -DN=1 -D#$H=-3".split(),
    *"-implicit-check-not=foo -implicit-check-not={{[0-9]}} -implicit-check-not=[[X]]".split(),
]
SPLINTERS = [
    *"[]{}()|*+?\\^$#@:,-_=% \t\r\n\n019ax.\0",
    *"[[ ]] {{ }} [[# CHECK CHECK: COM: RUN: -NOT -NEXT -DAG -EMPTY -COUNT- {LITERAL} @LINE == 0x".split(),
    "\r\n",
]


class Case(NamedTuple):
    checks: str
    input: str
    flags: tuple[str, ...] = ()


class Result(NamedTuple):
    status: int
    matches: list[tuple[str, ...]]


class Generator:
    """Makes cases, by the methods in `kinds`, whose checks have a fair chance to pass."""

    def __init__(self, seed: int, corpus: list[Case]) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.corpus = corpus
        self.kinds = [self.regexes, self.regexes, self.directives, self.directives, self.numbers]
        self.kinds += [self.real] if corpus else []

    def case(self) -> Case:
        case = self.pick(self.kinds)()
        while self.chance(0.3):
            case = self.mutant(case)
        return case

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def several(self, make: Callable[[], str], most: int, separator: str = "") -> str:
        return separator.join(make() for _ in range(self.random.randint(1, most)))

    def flags(self) -> tuple[str, ...]:
        return tuple(self.random.sample(FLAGS, self.pick([0, 0, 1, 1, 2, 3])))

    def regex(self, depth: int = 0) -> str:
        def piece() -> str:
            nested = depth < 2 and self.chance(0.25)
            atom = f"({self.regex(depth + 1)})" if nested else self.pick(self.pick([ATOMS, ATOMS[:8]]))
            return atom + ("" if atom == "^" else self.pick(REPEATS))

        regex = self.several(lambda: self.several(piece, 3), self.pick([1, 1, 3]), "|")
        return regex + "()" if regex.endswith("}") and depth == 0 else regex

    def regexes(self) -> Case:
        def part() -> str:
            name = self.pick("XXY")
            blocks = [f"{{{{{self.regex()}}}}}", f"[[{name}:{self.regex()}]]", f"[[{name}:{self.regex()}]]"]
            return self.pick([*blocks, self.pick(["a", "b", " ", f"[[{name}]]"])])

        checks = self.several(lambda: f"CHECK: {self.several(part, 3)}\n", 2)
        letters = self.pick(["ab", "aaabbb \n", "aaaabbbbAB1._-] \n\n"])
        text = self.several(lambda: self.pick(letters), self.pick([12, 60, 60, 700]))
        return Case(checks, text, ("-strict-whitespace", "-DY=ab", *["-ignore-case"] * self.chance(0.2)))

    def blur(self, word: str) -> str:
        """A pattern that may well match `word`."""
        name = self.pick(["X", "Y", "$G"])
        blocks = [
            "{{.*}}",
            "{{[^ ]+}}",
            "{{^}}",
            "{{$}}",
            f"[[{name}:[^ ]+]]",
            f"[[{name}]]",
            "[[#N:]]",
            "[[#N]]",
        ]
        return self.pick(blocks) if self.chance(0.2) else word

    def directives(self) -> Case:
        def words() -> str:
            return self.several(lambda: self.pick(WORDS), 3, self.pick([" ", " ", "  ", "\t"]))

        lines = [self.pick(["", " ", "", ""]) + words() if self.chance(0.9) else "" for _ in range(8)]
        checks: list[str] = []
        for line in lines[: self.random.randint(1, 8)]:
            suffix = self.pick(SUFFIXES if checks else SUFFIXES[:12]) if line else "-EMPTY"
            shown = self.pick(WORDS) if suffix == "-NOT" or self.chance(0.1) else line
            prefix = self.pick([*["CHECK"] * 12, "B", "CHECK-B", "COM: CHECK", "RUN: CHECK", "xCHECK"])
            pattern = " ".join(map(self.blur, shown.split())) if line else ""
            for piece in pattern.split(" ") if suffix in ("-DAG", "-SAME") else [pattern]:
                checks.append(f"// {prefix}{suffix}:{self.pick([' ', ' ', ''])}{piece}\n")
        return Case("".join(checks), "\n".join(lines) + self.pick(["\n", ""]), self.flags())

    def expression(self, depth: int = 0) -> str:
        def operand() -> str:
            if depth > 1 or self.chance(0.7):
                return self.pick([self.pick(NUMBERS), self.pick(NUMBERS[:5]), "N", "N", "M", "@LINE"])
            function = self.pick(["add", "sub", "mul", "div", "min", "max"])
            call = f"{function}({self.expression(depth + 1)}, {self.expression(depth + 1)})"
            return self.pick([call, call, f"({self.expression(depth + 1)})"])

        return self.several(operand, 2, self.pick(["+", "-", " + "]))

    def numbers(self) -> Case:
        def block() -> str:
            definition = self.pick(["", "", "", "", "N:", "M:", "K:", " $H :"])
            expression = self.pick(["", "", "== "]) + self.expression() if self.chance(0.7) else ""
            legacy = self.pick(["[[@LINE]]", "[[@LINE+1]]", "[[@LINE-1]]"])
            return legacy if self.chance(0.1) else f"[[#{self.pick(FORMATS)}{definition}{expression}]]"

        def check() -> str:
            if self.chance(0.1):
                return "CHECK-LABEL: ;\n"
            return (
                f"CHECK{self.pick(['', '', '', '-DAG', '-NOT', '-COUNT-2'])}: {self.several(block, 2, ' ')}\n"
            )

        spellings = ["{}", "{}", "{:x}", "{:X}", "{:#x}", "0x{:X}", "0X{:02x}", "{:03}"]
        values = [self.pick(spellings).format(self.random.randint(-9, 33)) for _ in range(400)]
        text = " ;\n".join(" ".join(values[index : index + 40]) for index in range(0, 400, 40))
        defined = ["-D#N=3", f"-D#{self.pick(FORMATS)}M=N+2"] if self.chance(0.8) else []
        return Case(self.several(check, 3), text, (*defined, *self.flags()[:1]))

    def real(self) -> Case:
        case = self.pick(self.corpus)
        lines = case.input.splitlines(keepends=True)
        first, second = self.random.randrange(len(lines)), self.random.randrange(len(lines))
        if self.chance(0.5):
            lines[first] = lines[second]
        return Case(case.checks, "".join(lines), self.flags()[:1])

    def mutant(self, case: Case) -> Case:
        def mutate(text: str) -> str:
            at = self.random.randint(0, len(text))
            added = self.pick(SPLINTERS) if self.chance(0.7) else ""
            return text[:at] + added + text[at + self.pick([0, 0, 1, 2]) :]

        if case.flags and self.chance(0.15):
            flag = case.flags[-1]
            split = 2 if flag.startswith("-D") else flag.find("=") + 1 or len(flag)
            return case._replace(
                flags=(*case.flags[:-1], flag[:split] + mutate(flag[split:]).replace("\0", ""))
            )
        if self.chance(0.2):
            return case._replace(input=mutate(case.input))
        return case._replace(checks=mutate(case.checks))


class Judge:
    """Runs both tools on a case."""

    def __init__(self, reference: str, folder: Path) -> None:
        self.reference = reference
        self.checks = folder / "checks"
        self.input = folder / "input"

    def results(self, case: Case) -> tuple[Result, Result] | None:
        """LLVM's result and ours, or None if LLVM crashes or hangs."""
        self.checks.write_bytes(case.checks.encode())
        self.input.write_bytes(case.input.encode())
        argv = [str(self.checks), f"-input-file={self.input}", "-v", "-dump-input=never", *case.flags]
        try:
            theirs = subprocess.run([self.reference, *argv], capture_output=True, timeout=2, check=False)
        except subprocess.TimeoutExpired:
            return None
        if theirs.returncode < 0:
            return None
        with contextlib.redirect_stderr(io.StringIO()) as messages:
            status = filecheck.command.status_of(argv)
        their_messages = theirs.stderr.decode(errors="replace")
        their_result = self._result(case, theirs.returncode, their_messages)
        return their_result, self._result(case, status, messages.getvalue())

    def _result(self, case: Case, status: int, messages: str) -> Result:
        """Leave out the columns that LLVM counts another way: after squeezed blanks or a carriage return."""
        if status != 0 or "\r" in case.input:
            return Result(status, [])
        squeezed = "-strict-whitespace" not in case.flags and "  " in case.input.replace("\t", " ")
        notes = re.findall(r'input:(\d+):(\d+): note: (found here|captured var ".*")', messages)
        return Result(
            status, sorted({(line, "" if squeezed else column, what) for line, column, what in notes})
        )

    def disagree(self, case: Case) -> bool:
        results = self.results(case)
        return results is not None and results[0] != results[1]

    def shrink(self, case: Case) -> Case:
        while smaller := next(filter(self.disagree, smaller_cases(case)), None):
            case = smaller
        return case


def smaller_cases(case: Case) -> Iterator[Case]:
    for index in range(len(case.flags)):
        yield case._replace(flags=case.flags[:index] + case.flags[index + 1 :])
    for size in (4096, 256, 32, 8, 3, 1):
        for start in range(0, min(len(case.input), 20 * size), size):
            yield case._replace(input=case.input[:start] + case.input[start + size :])
        for start in range(0, min(len(case.checks), 60 * size), size):
            yield case._replace(checks=case.checks[:start] + case.checks[start + size :])


def read_corpus(folder: Path) -> list[Case]:
    pairs = [(path.with_suffix(""), path) for path in sorted(folder.rglob("*.expected"))]
    cases = [Case(checks.read_text(), output.read_text()) for checks, output in pairs if checks.exists()]
    return [case for case in cases if case.input]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("reference", help="LLVM's FileCheck")
    parser.add_argument("--cases", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--corpus", type=Path)
    arguments = parser.parse_args()
    generator = Generator(arguments.seed, read_corpus(arguments.corpus) if arguments.corpus else [])
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(arguments.reference, Path(folder))
        for _ in range(arguments.cases):
            case = generator.case()
            results = judge.results(case)
            if results is None:
                tally["crash or hang LLVM"] += 1
            elif results[0] == results[1]:
                tally[f"agree on status {results[0].status}"] += 1
            else:
                tally["disagree"] += 1
                case = judge.shrink(case)
                print(f"checks {case.checks!r}, input {case.input!r}, flags {shlex.join(case.flags)}")
                print("  LLVM's result and ours:", judge.results(case), flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(tally.items())))
    return int(tally["disagree"] > 0)


if __name__ == "__main__":
    sys.exit(main())
