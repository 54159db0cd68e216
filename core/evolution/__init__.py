"""Decision trees found by a genetic algorithm."""
