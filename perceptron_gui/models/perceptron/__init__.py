"""Rosenblatt's perceptron."""

from perceptron_gui.models.perceptron.model import Perceptron

MODELS = (Perceptron,)
