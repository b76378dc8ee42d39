"""One tfopt process that serves many commands, so that each costs no start-up.

Run as a script, by a Python that has tfopt, this file is that process: it reads a command line as a line of
JSON, and answers with the exit status and what went to stderr.
"""

import contextlib
import io
import json
import subprocess
import sys
import traceback


class Refused(Exception):
    """tfopt failed. The text is what it printed."""


class Tfopt:
    def __init__(self, python):
        self._process = subprocess.Popen(
            [python, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __call__(self, *arguments):
        """Run a command, and return what it wrote to stderr."""
        print(json.dumps([str(argument) for argument in arguments]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            sys.exit(f"the tfopt process ended with status {self._process.wait()}")
        status, messages = json.loads(answer)
        if status:
            raise Refused(messages.strip())
        return messages

    def close(self):
        self._process.communicate()


def serve():
    from tfopt.cli.opt import main
    from tfopt.errors import Error

    for line in sys.stdin:
        with contextlib.redirect_stderr(io.StringIO()) as messages:
            try:
                status = main(json.loads(line))
            except Exception as error:
                print(error if isinstance(error, Error) else traceback.format_exc(), file=sys.stderr)
                status = 1
        print(json.dumps([status, messages.getvalue()]), flush=True)


if __name__ == "__main__":
    serve()
