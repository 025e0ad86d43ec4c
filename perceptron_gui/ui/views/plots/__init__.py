"""Plots, and the layers that are drawn on them."""
