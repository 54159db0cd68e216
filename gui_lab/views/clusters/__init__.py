"""The views of the Clusters tab."""
