"""Decision trees: the one Tree type, top-down growth, pruning and layout."""
