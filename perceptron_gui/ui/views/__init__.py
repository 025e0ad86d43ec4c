"""What shows a frame."""
