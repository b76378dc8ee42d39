"""GraphDefs in and out as TensorFlow's own importer and exporter do it, byte for byte."""
