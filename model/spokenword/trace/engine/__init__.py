"""The loops that run TRACE's rules."""
