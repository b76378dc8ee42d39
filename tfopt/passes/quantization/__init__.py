"""Passes that quantize weights, record ranges in types, and prepare models for that."""
