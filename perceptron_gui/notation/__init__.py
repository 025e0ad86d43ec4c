"""A formula as a tree, and its forms as text, on screen and in LaTeX."""
