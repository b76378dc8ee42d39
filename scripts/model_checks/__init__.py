"""The parts of check_models.py. All but `worker` need TensorFlow."""
