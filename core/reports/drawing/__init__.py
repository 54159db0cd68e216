"""Charts laid out as lines and words, once for the window, HTML and LaTeX."""
