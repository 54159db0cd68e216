"""The tree view and its inspector, for grown and evolved trees alike."""
