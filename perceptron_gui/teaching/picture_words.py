"""How a run on pictures stands. There is no plot, so no line, side or ringed point."""

from perceptron_gui.base.language import _, grouped, ngettext
from perceptron_gui.learning.learner import Step
from perceptron_gui.learning.model import Model


def wrong_pictures(wrong: int, total: int) -> str:
    template = ngettext(
        "{wrong} of {total} pictures is wrong", "{wrong} of {total} pictures are wrong", wrong
    )
    return template.format(wrong=grouped(wrong), total=grouped(total))


def describe_update(model: Model, step: Step) -> str:
    """For the rules that add a picture to the weights."""
    if not step.updated:
        return (
            _("The weights stayed as they were.")
            if step.corrected
            else _("The answer was right, so the weights stayed.")
        )
    truth = int(model.experiment.true_classes[step.rows[0]])
    if model.has_class_weights:
        sums = list(model.class_sums(step.before, model.experiment.examples.exactly(int(step.rows[0]))))
        names = model.notation.answers
        text = _(
            "A mistake: the picture was added to the weights of “{true}”, and taken from those of “{answer}”."
        )
        return text.format(true=names[truth], answer=names[sums.index(max(sums))])
    if truth:
        return _("This picture should fire, so it was added to the weights.")
    return _("This picture should not fire, so it was taken from the weights.")
