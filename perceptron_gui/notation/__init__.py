"""A formula as a tree, and its forms as text and in LaTeX."""
