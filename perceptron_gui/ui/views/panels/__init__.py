"""Controls and read-outs around the plots."""
