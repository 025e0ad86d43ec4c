"""What to say when a perceptron's run is over."""

from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.experiment import Order
from perceptron_gui.learning.explanation import Conclusion, Remedy, all_right_at_limit, try_rescaling
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Ending, Outcome, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.scaling import scales_differ


def conclude_perceptron(model: Model, ending: Ending, step: Step, separable: bool | None) -> Conclusion:
    experiment = model.experiment
    epoch, unsolved = grouped(step.epoch), (Remedy.BEST_SO_FAR, Remedy.GO_ON)
    if ending.outcome is Outcome.CONVERGED and model.wrong_count(step.kept):
        text = _("Converged: the last weights make no mistake, but the average weights still do.")
        return Conclusion(text, "ink")
    if ending.outcome is Outcome.CONVERGED and experiment.order is Order.PICKED:
        return Conclusion(_("Converged: no point is on the wrong side."), "good")
    if ending.outcome is Outcome.CONVERGED:
        text = _("Converged: epoch {epoch} had no mistake, so the weights will not change again.")
        return Conclusion(text.format(epoch=epoch), "good")
    if ending.outcome is Outcome.CYCLE:
        text = _(
            "A cycle: it is back at the weights that epoch {earlier} began with, so it will go round for ever."
        )
        remedies = (Remedy.BEST_SO_FAR, Remedy.FEATURES, Remedy.NETWORK, Remedy.GO_ON)
        return Conclusion(text.format(earlier=grouped(ending.repeats)), remedies=remedies)
    if not model.wrong_count(step.kept):
        return all_right_at_limit(step)
    if model.keep is not Keep.LAST and step.number:
        return Conclusion(_kept_words(model, separable).format(epoch=epoch), "ink", (Remedy.GO_ON,))
    if separable is False:
        return Conclusion(_never_finishes(model).format(epoch=epoch), remedies=unsolved)
    text = _("Stopped after epoch {epoch}, with no solution yet. One may still exist.").format(epoch=epoch)
    if separable:
        text = _("Stopped at the limit, but a solution exists: the perceptron needs more epochs.")
    if not scales_differ(experiment):
        return Conclusion(text, remedies=(Remedy.GO_ON,) if separable else unsolved)
    if separable:
        text = _(
            "Stopped at the limit, but a solution exists. The inputs' sizes slow it down: rescale them (--rescale)."
        )
        return Conclusion(text, remedies=(Remedy.RESCALE, Remedy.GO_ON))
    return try_rescaling(step, *unsolved)


def _never_finishes(model: Model) -> str:
    if model.experiment.grid:
        return _("Stopped after epoch {epoch}. No weights get every picture right, so it would never finish.")
    return _("Stopped after epoch {epoch}. No weights get every point right, so it would never finish.")


def _kept_words(model: Model, separable: bool | None) -> str:
    cause = _("Stopped after epoch {epoch}, while the weights were still changing.")
    if separable is False:
        cause = _never_finishes(model)
    kept = (
        _("It answers with the best weights so far.")
        if model.keep is Keep.BEST
        else _("It answers with the average weights.")
    )
    return f"{cause} {kept}"
