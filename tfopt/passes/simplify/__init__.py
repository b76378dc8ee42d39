"""Passes that simplify functions and modules."""
