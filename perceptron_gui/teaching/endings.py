"""What to say when a run is over: one sentence from its ending, its fit and the verdict, with the remedy."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache

from perceptron_gui.analysis.scores import score
from perceptron_gui.analysis.surface import true_minimum
from perceptron_gui.learning.exact import Weights, exact
from perceptron_gui.learning.experiment import Experiment, Model, Order
from perceptron_gui.learning.fit import Fit, fit_of
from perceptron_gui.learning.learner import Ending, Outcome, Step
from perceptron_gui.learning.models import stable_rate
from perceptron_gui.learning.network import loss_of
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.teaching.language import _, grouped
from perceptron_gui.teaching.numerals import about, is_

FAR_TOO_SMALL = 10  # a rate this many times below the stable one


class Remedy(Enum):
    GO_ON = auto()
    RESCALE = auto()
    OTHER_RATE = auto()
    NEW_START = auto()
    BEST_SO_FAR = auto()
    NETWORK = auto()


@dataclass(frozen=True)
class Conclusion:
    text: str  # it names options as a `Problem` does
    tone: str = "warning"
    remedies: tuple[Remedy, ...] = ()


def conclude(experiment: Experiment, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
    """`separable` is None where the verdict is unknown, or not to be given away."""
    if experiment.model is Model.PERCEPTRON:
        return _of_perceptron(experiment, ending, step, separable)
    if ending.outcome is Outcome.DIVERGED:
        text = _(
            "Diverged: the rate is too large, so each step overshot by more than the last. Try {rate} (--rate)."
        )
        return Conclusion(text.format(rate=is_("η", better_rate(experiment))), remedies=(Remedy.OTHER_RATE,))
    fit = fit_of(experiment, step.after)
    if ending.outcome is Outcome.LIMIT:
        return _at_limit(experiment, step, fit)
    if ending.outcome is Outcome.STUCK:
        return _stuck(experiment, fit)
    return _settled(experiment, step, fit, separable)


def _of_perceptron(experiment: Experiment, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
    epoch, unsolved = grouped(step.epoch), (Remedy.BEST_SO_FAR, Remedy.GO_ON)
    if ending.outcome is Outcome.CONVERGED and experiment.order is Order.PICKED:
        return Conclusion(_("Converged: no point is on the wrong side."), "good")
    if ending.outcome is Outcome.CONVERGED:
        text = _("Converged: epoch {epoch} had no mistake, so the weights will not change again.")
        return Conclusion(text.format(epoch=epoch), "good")
    if ending.outcome is Outcome.CYCLE:
        text = _(
            "A cycle: it is back at the weights that epoch {earlier} began with, so it will go round for ever."
        )
        return Conclusion(text.format(earlier=grouped(ending.repeats)), remedies=unsolved)
    if score(experiment, step.after).wrong == 0:
        return _all_right_at_limit(step)
    if separable is False:
        text = _("Stopped after epoch {epoch}. No weights get every point right, so it would never finish.")
        return Conclusion(text.format(epoch=epoch), remedies=unsolved)
    text = _("Stopped after epoch {epoch}. This is no solution, and no proof that there is none.").format(
        epoch=epoch
    )
    if separable:
        text = _("Stopped at the limit, but a solution exists: the perceptron needs more epochs.")
    if not scales_differ(experiment):
        return Conclusion(text, remedies=(Remedy.GO_ON,) if separable else unsolved)
    if separable:
        text = _(
            "Stopped at the limit, but a solution exists. The inputs' sizes slow it down: rescale them (--rescale)."
        )
        return Conclusion(text, remedies=(Remedy.RESCALE, Remedy.GO_ON))
    text = _("Stopped after epoch {epoch}, with no solution yet. Rescaling the inputs may help (--rescale).")
    return Conclusion(text.format(epoch=epoch), remedies=(Remedy.RESCALE, *unsolved))


def _all_right_at_limit(step: Step) -> Conclusion:
    text = _("Stopped at the limit, after epoch {epoch}, with every training point right.")
    return Conclusion(text.format(epoch=grouped(step.epoch)), "good", (Remedy.GO_ON,))


def _at_limit(experiment: Experiment, step: Step, fit: Fit) -> Conclusion:
    epoch = grouped(step.epoch)
    if fit is Fit.PERFECT and experiment.classifies:
        return _all_right_at_limit(step)
    if crawl := crawling(experiment, step.after):
        return crawl
    if fit in (Fit.PERFECT, Fit.GOOD):
        text = _("Stopped at the limit, after epoch {epoch}, with a fit about as good as these points allow.")
        return Conclusion(text.format(epoch=epoch), "good", (Remedy.GO_ON,))
    if scales_differ(experiment):
        text = _(
            "Stopped after epoch {epoch}, with no solution yet. Rescaling the inputs may help (--rescale)."
        )
        return Conclusion(text.format(epoch=epoch), remedies=(Remedy.RESCALE, Remedy.GO_ON))
    if not 1 / FAR_TOO_SMALL < experiment.rate / _stable_rate(experiment) <= 2:
        text = _("Stopped after epoch {epoch}, with a poor fit. Try {rate} (--rate).")
        rate = is_("η", better_rate(experiment))
        return Conclusion(text.format(epoch=epoch, rate=rate), remedies=(Remedy.OTHER_RATE, Remedy.GO_ON))
    text = _(
        "Stopped at the limit, after epoch {epoch}, while the fit is still poor. More epochs may help (--epochs)."
    )
    return Conclusion(text.format(epoch=epoch), remedies=(Remedy.GO_ON,))


def _stuck(experiment: Experiment, fit: Fit) -> Conclusion:
    if not any(experiment.first_weights):
        text = _(
            "Stuck: from all-zero weights the hidden neurons stay alike, so the network cannot learn this."
        )
        return Conclusion(text, remedies=(Remedy.NEW_START,))
    cause = (
        _("Stuck: the network does no better than one answer for all points.")
        if fit is Fit.CONSTANT
        else _("Stuck: the weights have settled, but the fit is poor.")
    )
    if experiment.rate > 2 * _stable_rate(experiment) and fit is Fit.CONSTANT:
        remedy, advice = Remedy.OTHER_RATE, _("The rate is too large: try {rate} (--rate).")
        advice = advice.format(rate=is_("η", better_rate(experiment)))
    elif scales_differ(experiment):
        remedy, advice = Remedy.RESCALE, _("Rescaling may help (--rescale).")
    else:
        remedy, advice = (
            Remedy.NEW_START,
            _("Another start (--seed) or more neurons (--hidden) may do better."),
        )
    return Conclusion(f"{cause} {advice}", remedies=(remedy,))


def _settled(experiment: Experiment, step: Step, fit: Fit, separable: bool | None) -> Conclusion:
    if experiment.model is not Model.NETWORK and fit is not Fit.PERFECT and separable:
        text = _("Converged to the smallest loss. That does not always put every point on the right side.")
        return Conclusion(text, "ink")
    if fit is Fit.PERFECT or (fit is Fit.GOOD and not experiment.classifies):
        text = _("Converged: the weights and the loss have settled after epoch {epoch}.")
        return Conclusion(text.format(epoch=grouped(step.epoch)), "good")
    if fit is Fit.GOOD:
        text = _("Converged after epoch {epoch}, with a fit about as good as these points allow.")
        return Conclusion(text.format(epoch=grouped(step.epoch)), "good")
    text = _(
        "Converged to the smallest loss of one neuron. Other features or a network may do better (--model)."
    )
    return Conclusion(text, "ink", (Remedy.NETWORK,))


def crawling(experiment: Experiment, weights: Weights) -> Conclusion | None:
    """For a neuron whose minimum is known, and which is far from it for want of rescaling."""
    least = _least_loss_unless_tame(experiment)
    if least is None or (loss := loss_of(experiment, weights)) <= 1.5 * least:
        return None
    text = _(
        "It crawls, as the scales differ widely: the loss is {loss}, but the true minimum is {least}. "
        "Rescale the inputs (--rescale)."
    )
    return Conclusion(text.format(loss=about(loss), least=about(least)), remedies=(Remedy.RESCALE,))


@lru_cache(maxsize=1)
def _least_loss_unless_tame(experiment: Experiment) -> float | None:
    minimum = true_minimum(experiment) if scales_differ(experiment) else None
    return None if minimum is None else loss_of(experiment, minimum)


_stable_rate = lru_cache(maxsize=1)(stable_rate)


def better_rate(experiment: Experiment) -> Fraction:
    """A network's stable rate is only an estimate, and may be the very one that failed."""
    stable, rate = _stable_rate(experiment), exact(experiment.rate)
    return rate / 10 if rate <= stable < rate * FAR_TOO_SMALL else stable
