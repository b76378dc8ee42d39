"""One file a pass, in one folder a family. A family's rows are in its `__init__.py`."""
