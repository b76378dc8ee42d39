"""A runner for lit tests.

`discovery` finds the tests, and has `config` run their configuration files if there are any. `script` reads
a file's RUN lines, `commands` parses them, `shell` runs them, and `runner` gives the verdict. `workers` does
that in other processes, and `servers` keeps our tools ready for them.
"""
