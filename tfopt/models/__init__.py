"""GraphDefs and SavedModels, in and out."""
