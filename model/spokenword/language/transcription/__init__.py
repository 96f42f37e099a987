"""From written pronunciations to phonemes, by the same rules for a file as for a mapping."""
