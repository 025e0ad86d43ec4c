"""Tables, practice problems, worksheets, and the words for geometry and the verdict."""
