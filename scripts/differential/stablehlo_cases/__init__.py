"""The models of check_stablehlo.py, and more for the judge. Importing any of these loads TensorFlow."""
