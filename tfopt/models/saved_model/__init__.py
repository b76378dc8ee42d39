"""The signatures of a SavedModel, as MLIR."""
