"""Scores, splits, significance and experiments."""
