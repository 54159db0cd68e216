"""Widgets that draw and never learn."""
