"""Passes that show or tidy the IR without changing what it computes."""
