"""The parts of check_models.py and check_meaning.py. They need TensorFlow."""
