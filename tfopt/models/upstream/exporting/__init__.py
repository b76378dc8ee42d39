"""MLIR to GraphDef, as TensorFlow's exporter does it."""
