"""The window, its menus and the projector."""
