"""The passes that TensorFlow's tests run on a fake session and on temporary files."""
