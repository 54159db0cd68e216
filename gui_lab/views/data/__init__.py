"""The views of the Data tab, and the import dialog."""
