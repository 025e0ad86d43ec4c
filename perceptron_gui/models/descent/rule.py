"""Gradient descent by backpropagation.

    forward     z = W·x,  a = f(z)        each layer's a is the next layer's x; the last one is y
    backward    δ = ∂E/∂a · f′(z)         how the loss E changes with a neuron's sum
                ∂E/∂W = δ·x
                ∂E/∂x = δ·W               which is ∂E/∂a of the layer before
    update      W ← W − η·∂E/∂W

A layer W is [to][from + 1]: the bias is the weight of one more input, which is always 1.
Signals have a row for each point. Lists have an entry for each layer, the output layer last.
"""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.learning.network import Activation, Signals


def forward(layers: Sequence[Floats], functions: Sequence[Activation], x: Floats) -> Signals:
    signals = Signals([], [], [])
    for w, f in zip(layers, functions):
        x = with_ones(x)
        z = x @ w.T
        a = f.function(z)
        signals.inputs.append(x)
        signals.sums.append(z)
        signals.activations.append(a)
        x = a
    return signals


def backward(
    layers: Sequence[Floats], functions: Sequence[Activation], signals: Signals, delta: Floats
) -> list[Floats]:
    """δ of every layer, from that of the output."""
    deltas = [delta]
    for w, f, a in zip(layers[:0:-1], functions[-2::-1], signals.activations[-2::-1]):
        delta = delta @ w[:, :-1] * f.derivative(a)  # nothing lies behind the 1
        deltas.insert(0, delta)
    return deltas


def gradient(signals: Signals, deltas: Sequence[Floats]) -> list[Floats]:
    """∂E/∂W of every layer, added up over the points."""
    return [delta.T @ x for delta, x in zip(deltas, signals.inputs)]


def update(weights: Floats, slopes: Sequence[Floats], rates: Floats) -> Floats:
    """The weights of all layers are one flat list. Each has the rate η, except that a fixed bias has 0."""
    return weights - rates * np.concatenate(slopes, axis=None)


def with_ones(x: Floats) -> Floats:
    extended = np.empty((len(x), x.shape[1] + 1))
    extended[:, :-1], extended[:, -1] = x, 1
    return extended
