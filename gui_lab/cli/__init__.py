"""The ml-lab command."""
