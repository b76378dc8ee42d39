"""Passes that remove or route around tf.Identity and tf.IdentityN."""
