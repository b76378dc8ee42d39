"""GraphDefs and SavedModels, in and out. `model.py` has the class that users and commands start from."""
