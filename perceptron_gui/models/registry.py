"""Every model, in the order of the list in the window."""

from collections.abc import Callable

from perceptron_gui.learning.convention import Convention
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.setting import ModelSettings, Setting, declared_by
from perceptron_gui.models import descent, hebb, multiclass, perceptron

MODELS: dict[str, type[Model]] = {
    model.settings_type.model: model
    for package in (perceptron, multiclass, descent, hebb)
    for model in package.MODELS
}
DEFAULT_MODEL = next(iter(MODELS))
MODEL_FOR_CLASSES = next(name for name, model in MODELS.items() if model.has_class_weights)


def model_of(experiment: Experiment) -> Model:
    return MODELS[experiment.model](experiment)


def first_model(having: Callable[[type[Model]], bool]) -> str:
    return next(name for name, model in MODELS.items() if having(model))


def default_settings(name: str = DEFAULT_MODEL) -> ModelSettings:
    return MODELS[name].settings_type()


# Those of all models together. Two that share a name are typed and stored alike.
SETTINGS: dict[str, Setting] = {
    name: declaration
    for holder in (Experiment, Convention, *(model.settings_type for model in MODELS.values()))
    for name, declaration in declared_by(holder).items()
}
OPTION_SETTINGS = {name: declaration for name, declaration in SETTINGS.items() if declaration.meaning}
