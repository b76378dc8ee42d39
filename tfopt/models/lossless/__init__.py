"""GraphDefs to IR and back, so that what no pass changes comes back as it was.

Unlike TensorFlow's importer, this keeps what ops cannot say in a record in each op's location. The writer
reads the record again, and takes from it whatever the op still agrees with.
"""

FORMAT_VERSION = 1
"""Of the records and of the `tfopt.*` attributes, which users store in `.mlir` files."""
