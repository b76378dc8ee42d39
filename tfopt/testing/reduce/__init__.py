"""Shrink a module while it stays interesting."""
