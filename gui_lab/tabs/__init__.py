"""One tab for each part of the lab: each wires settings, a job and views together."""
