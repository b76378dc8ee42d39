"""Rewrite the check lines of a lit test to match what its RUN lines print."""
