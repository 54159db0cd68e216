"""Decision trees found by a genetic algorithm.

The textbook algorithm is in loop, genome, fitness, selection, operators and replacement: read them
in that order. Rows, questions and space make scoring quick, and gains gives the greedy help.
Snapshots, forest, history, lineage, tradeoffs and watching record a run for those who watch it.
"""
