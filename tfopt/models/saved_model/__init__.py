"""SavedModel folders: their graphs, signatures and checkpoints."""
