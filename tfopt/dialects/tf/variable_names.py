"""The ops and attributes by which a program names a resource variable, reads it and writes it."""

from tfopt.ir import Operation

HANDLE = "tf.VarHandleOp"
READ = "tf.ReadVariableOp"
WRITE = "tf.AssignVariableOp"
ACCESSES = (READ, WRITE)

RESOURCE_NAME = "tf.resource_name"
"""The attribute of a function's argument that says which variable it stands for."""
ANONYMOUS_NAME = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"
"""The `shared_name` of a resource that is shared with nothing."""


def variable_key(handle: Operation) -> tuple[str, str]:
    """Handles with one key count as one variable, since two spellings of a device may mean the same one."""
    return handle.string("container", ""), handle.string("shared_name", "")
