"""The views of a data set whose inputs are pictures."""
