"""The compiled loop of TRACE I's feature level."""
