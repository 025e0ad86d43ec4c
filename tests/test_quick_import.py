import subprocess
import sys

PLOT = """
import builtins
from perceptron_gui.quick_import import import_pyqtgraph
import_pyqtgraph()
import pyqtgraph
from PySide6 import QtWidgets
application = QtWidgets.QApplication([])
print("QWizard" in vars(QtWidgets), "QWizard" in dir(QtWidgets), "feature" in builtins.__import__.__name__)
print(pyqtgraph.PlotWidget().grab().width())
"""


def test_pyqtgraph_plots_without_having_built_every_class_of_qt():
    done = subprocess.run([sys.executable, "-c", PLOT], capture_output=True, text=True, check=True)
    *state, width = done.stdout.split()
    assert state == ["False", "True", "False"]
    assert int(width) > 0
