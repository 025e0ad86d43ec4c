"""Hebb's rule."""

from perceptron_gui.models.hebb.model import Hebb

MODELS = (Hebb,)
