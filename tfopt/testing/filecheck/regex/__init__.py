"""POSIX extended regular expressions, as LLVM reads and matches them.

Python's `re` cannot stand in: it takes the first alternative rather than the longest, and a few `.*`
that fail on a long line keep it busy for years.

    syntax, brackets     read a regex into nodes
    window, search       match it
    backrefs             loaded for back-references
    anchors, late_start  loaded for the rare regexes on which LLVM departs from POSIX
"""
