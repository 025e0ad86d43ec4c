"""The perceptron for several classes."""

from perceptron_gui.models.multiclass.model import MulticlassPerceptron

MODELS = (MulticlassPerceptron,)
