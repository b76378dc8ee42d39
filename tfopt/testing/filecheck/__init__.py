"""FileCheck: match the directives of a check file against an input, with LLVM's verdicts.

    parser   finds the directives          pattern, numeric   read what follows the colon
    matcher  runs them over the input      regex              POSIX matching
    report   explains what happened        dump               annotates the input

Both files are bytes throughout, so `.` matches one byte, as it does in LLVM.
"""
