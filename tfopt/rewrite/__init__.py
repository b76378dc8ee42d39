"""The greedy driver, and edits that several passes share."""
