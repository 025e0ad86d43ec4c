"""Reads a teacher's own table, and makes a data set of it.

file ──► Grid ──► Layout ──► Table ──► Reading
         rows of  where the  named     the chosen columns
         cells    data is    columns   as a Dataset
"""

from perceptron_gui.files.tables.choice import Reading, TableChoice, choose, with_defaults
from perceptron_gui.files.tables.classes import class_named
from perceptron_gui.files.tables.matching import Matched, match_table, read_case
from perceptron_gui.files.tables.opening import EXTENSIONS, is_table, read_table, table_from_text
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "EXTENSIONS",
    "Matched",
    "Reading",
    "Table",
    "TableChoice",
    "choose",
    "class_named",
    "is_table",
    "match_table",
    "read_case",
    "read_table",
    "table_from_text",
    "with_defaults",
]
