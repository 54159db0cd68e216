"""Experiments as tables, charts and written reports."""
