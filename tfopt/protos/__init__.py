"""TensorFlow's protocol buffers, and their conversion to and from the IR."""
