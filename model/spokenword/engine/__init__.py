"""How loops are compiled and run. There is no theory here."""
