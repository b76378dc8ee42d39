#!/bin/sh
# Set up .venv if need be, and run the tests. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
[ -x .venv/bin/python ] || "${PYTHON:-python3}" -m venv .venv
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[test]"
PYTHONDONTWRITEBYTECODE= exec .venv/bin/python -m pytest -q -n auto "$@"
