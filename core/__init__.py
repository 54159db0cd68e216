"""Data sets, learners, scores and exports. Nothing here needs a window."""
