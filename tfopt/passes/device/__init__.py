"""Passes for devices, TPUs and variables."""
