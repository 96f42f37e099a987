"""Words and sounds: lexicons, phonologies and the stimulus notation."""
