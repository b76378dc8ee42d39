"""One package a dialect, named as the dialect is. Each loads when its first op is read."""
