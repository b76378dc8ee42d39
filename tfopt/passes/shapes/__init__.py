"""Shape inference: the pass, and its option for the shapes of arguments."""
