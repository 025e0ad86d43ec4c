"""What to say when gradient descent is over."""

from fractions import Fraction

from perceptron_gui.base.exact import Weights, exact
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.explanation import Conclusion, Remedy, all_right_at_limit, try_rescaling
from perceptron_gui.learning.learner import Ending, Outcome, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.notation import ETA
from perceptron_gui.learning.scaling import scales_differ
from perceptron_gui.models.descent.fit import Fit, fit_of, is_overfitted
from perceptron_gui.models.descent.network import DenseNetwork
from perceptron_gui.notation.numerals import about, named_value

FAR_TOO_SMALL = 10  # a rate this many times below the stable one


def conclude_descent(
    model: Model, network: DenseNetwork, ending: Ending, step: Step, separable: bool | None
) -> Conclusion:
    if ending.outcome is Outcome.DIVERGED:
        text = _(
            "Diverged: the rate is too large, so each step overshot by more than the last. Try {rate} (--rate)."
        )
        rate = _better_rate(model)
        return Conclusion(text.format(rate=named_value(ETA, rate)), remedies=(Remedy.OTHER_RATE,), rate=rate)
    if is_overfitted(network, step.after):
        return Conclusion(
            _(
                "It fits the training points far better than the test points. "
                "Fewer features or a penalty may help (--l2)."
            )
        )
    fit = fit_of(network, step.after)
    if ending.outcome is Outcome.LIMIT:
        return _at_limit(model, step, fit)
    return _stuck(model, fit) if ending.outcome is Outcome.STUCK else _settled(model, step, fit, separable)


def _at_limit(model: Model, step: Step, fit: Fit) -> Conclusion:
    epoch = grouped(step.epoch)
    if fit is Fit.PERFECT and model.experiment.classifies:
        return all_right_at_limit(step)
    if crawl := crawling(model, step.after):
        return crawl
    if fit in (Fit.PERFECT, Fit.GOOD):
        text = _("Stopped at the limit, after epoch {epoch}, with a fit about as good as these points allow.")
        if model.has_line:
            text = _(
                "Stopped at the limit, after epoch {epoch}, with a fit about as good as one neuron allows."
            )
        return Conclusion(text.format(epoch=epoch), "good", (Remedy.GO_ON,))
    if scales_differ(model.experiment):
        return try_rescaling(step, Remedy.GO_ON)
    if not 1 / FAR_TOO_SMALL < model.experiment.rate / _stable_rate(model) <= 2:
        text = _("Stopped after epoch {epoch}, with a poor fit. Try {rate} (--rate).")
        rate = named_value("η", _better_rate(model))
        return Conclusion(
            text.format(epoch=epoch, rate=rate),
            remedies=(Remedy.OTHER_RATE, Remedy.GO_ON),
            rate=_better_rate(model),
        )
    text = _(
        "Stopped at the limit, after epoch {epoch}, while the fit is still poor. More epochs may help (--epochs)."
    )
    return Conclusion(text.format(epoch=epoch), remedies=(Remedy.GO_ON,))


def _stuck(model: Model, fit: Fit) -> Conclusion:
    if not any(model.experiment.first_weights):
        text = _(
            "Stuck: from all-zero weights the hidden neurons stay alike, so the network cannot learn this."
        )
        return Conclusion(text, remedies=(Remedy.NEW_START,))
    cause = (
        _("Stuck: the network does no better than one answer for all points.")
        if fit is Fit.CONSTANT
        else _("Stuck: the weights have settled, but the fit is poor.")
    )
    if model.experiment.rate > 2 * _stable_rate(model) and fit is Fit.CONSTANT:
        remedy, advice = Remedy.OTHER_RATE, _("The rate is too large: try {rate} (--rate).")
        advice = advice.format(rate=named_value("η", _better_rate(model)))
    elif scales_differ(model.experiment):
        remedy, advice = Remedy.RESCALE, _("Rescaling may help (--rescale).")
    else:
        remedy, advice = (
            Remedy.NEW_START,
            _("Another start (--seed) or more neurons (--hidden) may do better."),
        )
    return Conclusion(f"{cause} {advice}", remedies=(remedy,), rate=_better_rate(model))


def _settled(model: Model, step: Step, fit: Fit, separable: bool | None) -> Conclusion:
    if model.network.penalty_of(step.after):
        text = _("Converged after epoch {epoch}. The penalty trades some of the fit for smaller weights.")
        return Conclusion(text.format(epoch=grouped(step.epoch)), "good")
    if model.has_line and fit is not Fit.PERFECT and separable:
        text = _("Converged to the smallest loss. That does not always put every point on the right side.")
        return Conclusion(text, "ink")
    if fit is Fit.PERFECT or (fit is Fit.GOOD and not model.experiment.classifies):
        text = _("Converged: the weights and the loss have settled after epoch {epoch}.")
        return Conclusion(text.format(epoch=grouped(step.epoch)), "good")
    if fit is Fit.GOOD and model.has_line:
        text = _("Converged after epoch {epoch}, to the smallest loss that one neuron can reach.")
        return Conclusion(text.format(epoch=grouped(step.epoch)), "good")
    if fit is Fit.GOOD:
        text = _("Converged after epoch {epoch}, with a fit about as good as these points allow.")
        return Conclusion(text.format(epoch=grouped(step.epoch)), "good")
    text = _(
        "Converged to the smallest loss of one neuron. Other features or a network may do better (--model)."
    )
    return Conclusion(text, "ink", (Remedy.NETWORK,))


def crawling(model: Model, weights: Weights) -> Conclusion | None:
    """For a neuron whose minimum is known, and which is far from it for want of rescaling."""
    minimum = model.surface.minimum if scales_differ(model.experiment) else None
    if minimum is None or (loss := model.network.loss(weights)) <= 1.5 * (
        least := model.network.loss(minimum)
    ):
        return None
    text = _(
        "It crawls, as the inputs differ widely in size: the loss is {loss}, but could be {least}. "
        "Rescale the inputs (--rescale)."
    )
    return Conclusion(text.format(loss=about(loss), least=about(least)), remedies=(Remedy.RESCALE,))


def _stable_rate(model: Model) -> Fraction:
    return model.stable_rate() or Fraction(1)


def _better_rate(model: Model) -> Fraction:
    """A network's stable rate is only an estimate, and may be the very one that failed."""
    stable, rate = _stable_rate(model), exact(model.experiment.rate)
    return rate / 10 if rate <= stable < rate * FAR_TOO_SMALL else stable
