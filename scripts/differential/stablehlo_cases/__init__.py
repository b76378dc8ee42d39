"""The models of check_stablehlo.py. Importing any module of this package loads TensorFlow."""
