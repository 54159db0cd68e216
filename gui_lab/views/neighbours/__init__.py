"""The views of the Neighbours tab."""
