"""What all models share: Model, Run, the update rule and the parse."""
