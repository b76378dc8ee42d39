"""The rules of `-canonicalize`, one file a topic. Files load in the order of their names."""
