"""Passes over tf_executor graphs: their islands and their control dependencies."""
