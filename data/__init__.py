"""Sample data sets, and descriptions of well-known files."""
