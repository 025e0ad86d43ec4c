"""Explains a step in the terms of whichever model made it."""

from dataclasses import replace

from perceptron_gui.learning.experiment import Experiment, Model
from perceptron_gui.learning.learner import Step
from perceptron_gui.teaching.descent_steps import explain_neuron
from perceptron_gui.teaching.network_steps import explain_network, place_in_batch
from perceptron_gui.teaching.notation import Notation
from perceptron_gui.teaching.perceptron_steps import explain_perceptron
from perceptron_gui.teaching.units import scaling_phases
from perceptron_gui.teaching.working import Explanation


def explain(experiment: Experiment, step: Step, weight: int = 0, row: int | None = None) -> Explanation:
    """A network has too many numbers to show all, so it dwells on one weight and one point."""
    shown = int(step.rows[0]) if step.number else None
    if experiment.model is Model.NETWORK:
        explanation = explain_network(experiment, step, weight, row)
        shown = int(step.rows[place_in_batch(step, row)]) if step.number else None
    elif experiment.model is Model.PERCEPTRON:
        explanation = explain_perceptron(experiment, step)
    else:
        explanation = explain_neuron(experiment, step)
    return replace(explanation, phases=(*scaling_phases(Notation(experiment), shown), *explanation.phases))
