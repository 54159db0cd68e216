"""Models and workspaces as files: versioned, checked on load, and free of code."""
