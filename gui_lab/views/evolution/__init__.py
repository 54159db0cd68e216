"""The charts and words of the Evolution tab."""
