"""The loops that run Shortlist's rules."""
