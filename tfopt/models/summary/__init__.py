"""What people open a viewer for: a model's inputs, outputs, signatures, parameters and ops.

A summary is made from protos, so it costs no IR, reads no weights, and works on a graph that is not valid.
"""
