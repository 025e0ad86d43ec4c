"""One package for each learning rule. The rest of the program reaches them through the registry."""
