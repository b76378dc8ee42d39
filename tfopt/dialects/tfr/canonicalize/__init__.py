"""The rules that the tfr dialect adds to `-canonicalize`."""
