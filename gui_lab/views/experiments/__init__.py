"""The parts of the Experiments tab."""
