"""Shape inference: the pass, and the ops that it treats by rules of its own."""
