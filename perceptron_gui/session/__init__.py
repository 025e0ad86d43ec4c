"""The open document: edits, undo and saving. No widgets."""
