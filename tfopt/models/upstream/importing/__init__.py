"""GraphDef to MLIR, as TensorFlow's importer does it."""
