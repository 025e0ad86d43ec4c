"""Gradient descent: Adaline, the logistic neuron, linear regression and the network."""

from perceptron_gui.models.descent.model import Adaline, LinearRegression, LogisticNeuron, MultilayerNetwork

MODELS = (Adaline, LogisticNeuron, LinearRegression, MultilayerNetwork)
