"""Runs the starter and its peers against a live model, and scores them alike."""
