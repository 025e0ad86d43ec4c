"""The stored formats, one file for each version, and the migrations between them."""
