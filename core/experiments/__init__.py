"""Many runs on the same splits: comparisons, sweeps and ready-made studies."""
