"""Our toolkit: controls, text, plots and the theme. It knows nothing of the session."""
