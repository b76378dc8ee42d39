"""The functions that build the rules of the grammar, each named as its rule is."""
