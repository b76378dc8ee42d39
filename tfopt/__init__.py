"""TensorFlow's tf-opt, FileCheck and lit as one small Python package."""

__version__ = "0.1.0"
