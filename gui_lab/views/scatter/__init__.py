"""The scatter plot that the tabs share: one pair of axes, or a matrix of pairs."""
