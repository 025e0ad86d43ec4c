"""The data set picker, and what there is to choose about the data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from perceptron_gui.base.language import _, grouped, ngettext
from perceptron_gui.base.parsing import parse_number, whole_number
from perceptron_gui.files.catalogue import GROUPS, catalogue, entry_of
from perceptron_gui.learning.experiment import Experiment
from perceptron_gui.learning.notation import own_words
from perceptron_gui.models.registry import model_of
from perceptron_gui.models.revise import restarted
from perceptron_gui.session.edits import Edit, for_data_of, restarting, revising
from perceptron_gui.session.frame import Frame, pair_with
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.settings.classes_dialog import ClassesDialog
from perceptron_gui.ui.settings.section import Section, titled
from perceptron_gui.ui.views.panels.view_table import shows_points
from perceptron_gui.ui.views.pixels.class_names import ClassNamesDialog
from perceptron_gui.ui.widgets.controls import DropDown, button, column, empty, holding, label, row
from perceptron_gui.ui.widgets.text import as_tooltip
from perceptron_gui.ui.widgets.theme import SMALL

OPEN, OWN = "open…", "own file"
EVERY_CLASS = -1


class DataSection(Section):
    def __init__(self, session: Session, pick: Callable[[str], None], open_file: Callable[[], None]) -> None:
        super().__init__(session)
        self._pick, self._open_file = pick, open_file
        self.picker = self.choice(_("Data set"), self._picked)
        self.story = label(tone="muted", size=SMALL)
        self.size_field = self.field(_("Points"), lambda text: _regenerating(size=whole_number(text)))
        self.noise = self.field(_("Noise"), lambda text: _regenerating(noise=float(parse_number(text))))
        self.seed = self.field(_("Seed"), lambda text: _regenerating(seed=whole_number(text)))
        self._recipe = holding(
            row(
                titled(self.size_field),
                titled(self.noise, words=(Word.NOISE,)),
                titled(self.seed, words=(Word.SEED,)),
            )
        )
        self.inputs: list[QCheckBox] = []
        self._input_names: list[str] = []
        self._input_list = column(gap=3)
        self._inputs = titled(holding(self._input_list), _("Inputs"), (Word.INPUT,))
        self.axes = [self._axis_choice(_("Across"), 0), self._axis_choice(_("Up"), 1)]
        self._axes = holding(row(*map(titled, self.axes)))
        self.positive = self.choice(_("Class that fires"), self._firing)
        self._positive = titled(self.positive, words=(Word.FIRES, Word.CLASS))
        self._keep = button(
            _("Keep some classes…"), lambda: ClassesDialog(session, self.window()).open(), "link"
        )
        self._name = button(
            _("Name the classes…"), lambda: ClassNamesDialog(session, self.window()).open(), "link"
        )
        self.add(
            self.picker,
            self.story,
            self._recipe,
            self._inputs,
            self._axes,
            self._positive,
            self._keep,
            self._name,
        )

    def _axis_choice(self, name: str, which: int) -> DropDown:
        return self.choice(name, lambda position: self._choose_axis(which, position))

    def mirror(self, frame: Frame) -> None:
        experiment, data = frame.experiment, frame.experiment.data
        entry = entry_of(data)
        self._mirror_source(frame)
        self._recipe.setVisible(data.recipe is not None)
        if data.recipe is not None:
            self.size_field.show_number(data.recipe.size)
            self.noise.show_number(data.recipe.noise)
            self.seed.show_number(data.recipe.seed)
        self._mirror_inputs(frame)
        has_axes = shows_points(frame) and len(experiment.inputs) > (2 if experiment.classifies else 1)
        self._axes.setVisible(has_axes)
        self.axes[1].parentWidget().setVisible(experiment.classifies)  # type: ignore[union-attr]
        for choice, position in zip(self.axes, frame.axes, strict=True):
            choice.offer(enumerate(frame.notation.input_names if has_axes else ()))
            choice.select(position)
        classes = [(label, frame.notation.class_name(label)) for label in range(len(data.classes))]
        if frame.model.has_output_per_class and len(classes) > 2:
            classes.append((EVERY_CLASS, _("each has its own output")))
        self.positive.offer(classes)
        self.positive.select(EVERY_CLASS if experiment.positive is None else experiment.positive)
        self._name.setVisible(bool(experiment.grid) and (entry is None or entry.group == "own"))
        self._keep.setVisible(experiment.classifies and len(data.classes) > 2)
        self._positive.setVisible(experiment.classifies and (len(classes) > 2 or not data.builtin))

    def _mirror_source(self, frame: Frame) -> None:
        data, entries = frame.experiment.data, catalogue().values()
        entry = next(each for each in entries if each.members) if frame.is_locked else entry_of(data)
        items: list[tuple[str | None, str]] = []
        for group, title in GROUPS.items():
            items += [
                (None, _(title)),
                *((each.key, _(each.name)) for each in entries if each.group == group),
            ]
        self.picker.offer([*items, *([] if entry else [(OWN, data.name)]), (OPEN, _("Open…"))])
        self.picker.select(entry.key if entry else OWN)
        for index, key in enumerate(self.picker.values):
            if key in catalogue():
                self.picker.setItemData(index, as_tooltip(_(catalogue()[key].story)), 3)
        if entry is None and (grid := data.grid):
            story = _("Your own pictures, on {width} × {height} pixels: {count}.")
            self.story.setText(story.format(width=grid.width, height=grid.height, count=grouped(len(data))))
        elif entry is None:
            story = ngettext("Your own data: {count} point.", "Your own data: {count} points.", len(data))
            targets = [data.columns[column] for column in frame.experiment.targets] or [data.target]
            target = _("Target: {names}").format(names=", ".join(targets))
            self.story.setText(f"{story.format(count=grouped(len(data)))}\n{target}")
        else:
            self.story.setText(" ".join(filter(None, [_(entry.story), _(entry.credit)])))

    def _mirror_inputs(self, frame: Frame) -> None:
        experiment = frame.experiment
        names = (
            [] if experiment.grid else [own_words(experiment.data, name) for name in experiment.data.columns]
        )
        self._inputs.setVisible(len(names) > 2)
        if len(names) <= 2:
            return
        if names != self._input_names:
            self._input_names = names
            empty(self._input_list)
            self.inputs = [self.tick(name, partial(self._ticking_input, at)) for at, name in enumerate(names)]
            for box in self.inputs:
                box.setMinimumWidth(1)
                box.setToolTip(as_tooltip(box.accessibleName()))  # a long name is cut short
                self._input_list.addWidget(box)
        for index, box in enumerate(self.inputs):
            box.setChecked(index in experiment.inputs)
            box.setVisible(index not in experiment.targets)

    def _firing(self, label: int) -> Edit:
        return for_data_of(
            self.session.experiment, restarting(positive=None if label == EVERY_CLASS else label)
        )

    def _ticking_input(self, column: int, is_on: bool) -> Edit:
        def revision(experiment: Experiment) -> Experiment:
            others = tuple(each for each in experiment.inputs if each != column)
            return restarted(experiment, inputs=(*others, column) if is_on else others, features=())

        return for_data_of(self.session.experiment, revising(revision, axes=(0, 1)))

    def _picked(self, key: str) -> None:
        if key == OPEN:
            self._open_file()
        elif key != OWN:
            self._pick(key)

    def _choose_axis(self, which: int, position: int) -> None:
        self.session.view(axes=pair_with(self.session.frame.axes, which, position))


def _regenerating(**changes: Any) -> Edit:
    def revision(experiment: Experiment) -> Experiment:
        if (entry := entry_of(experiment.data)) is None or experiment.data.recipe is None:
            return experiment
        data = entry.dataset(replace(experiment.data.recipe, **changes)).split(
            experiment.test_share, experiment.seed
        )
        if model_of(experiment).starts_at_random:  # its rate was chosen for its shape
            return replace(experiment, data=data, resume=(), picks=())
        return restarted(experiment, data=data)

    return revising(revision)
