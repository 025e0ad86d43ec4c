"""Learners that run a rule unchanged, and keep other weights than its last to answer with."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.base.arrays import Floats
from perceptron_gui.base.language import _, grouped
from perceptron_gui.learning.keep import Keep
from perceptron_gui.learning.learner import Learner, State, Step
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.ratios import Ratios, WholeNumbers, whole_type
from perceptron_gui.models.exact_learner import ExactLearner
from perceptron_gui.notation.formula import Symbol, equation, sentence
from perceptron_gui.notation.numerals import vector

MOST_LISTED = 12  # weights


class Keeper:
    """Its memory begins with the rule's own."""

    def __init__(self, rule: ExactLearner) -> None:
        self.rule, self.schedule = rule, rule.schedule

    def has_same_weights(self, before: Any, after: Any) -> bool:
        return self.rule.has_same_weights(before[0], after[0])

    def weights(self, state: State) -> Ratios:
        return Ratios(state.memory[0], self.rule.scale)

    def floats(self, state: State) -> Floats:
        return np.asarray(self.weights(state))


class Pocketed(NamedTuple):
    w: Any
    best: Any
    fewest: int  # wrong training points


class Pocket(Keeper):
    """After each update, weights with fewer wrong training points than any before go into the pocket."""

    def __init__(self, rule: ExactLearner, model: Model) -> None:
        super().__init__(rule)
        self._model = model
        self.start = Pocketed(rule.start, rule.start, self._wrong(rule.start))

    def corrections(self, memory: Pocketed, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Any]]:
        _w, best, fewest = memory
        for iteration, w in self.rule.corrections(memory.w, epoch, first, stop):
            if fewest and self._may_beat(w, best, fewest) and (wrong := self._wrong(w)) < fewest:
                best, fewest = w, wrong
            yield iteration, Pocketed(w, best, fewest)

    def kept(self, state: State) -> Ratios:
        return Ratios(state.memory.best, self.rule.scale)

    def _may_beat(self, w: Any, best: Any, fewest: int) -> bool:
        scale = self.rule.scale
        return not self._model.is_surely_no_better(Ratios(w, scale), Ratios(best, scale), fewest)

    def _wrong(self, w: Any) -> int:
        return self._model.wrong_count(Ratios(w, self.rule.scale))


class Averaged(NamedTuple):
    w: Any
    lag: WholeNumbers  # Σ of each change times the number of iterations that came before it
    corrected_at: int  # the last iteration that applied the rule


class Average(Keeper):
    """The weights after each of n iterations add up to n·w − lag, so only an update costs anything."""

    def __init__(self, rule: ExactLearner, until_converged: bool) -> None:
        super().__init__(rule)
        self._until_converged = until_converged
        self.start = Averaged(rule.start, np.zeros(np.shape(rule.start), np.int64), 0)

    def corrections(self, memory: Averaged, epoch: int, first: int, stop: int) -> Iterator[tuple[int, Any]]:
        earlier = epoch * self.schedule.per_epoch
        kind = self._kind_for(earlier + self.schedule.per_epoch)
        old: WholeNumbers = np.asarray(memory.w, kind)
        lag = memory.lag
        for iteration, w in self.rule.corrections(memory.w, epoch, first, stop):
            new: WholeNumbers = np.asarray(w, kind)
            old, lag = new, lag + (earlier + iteration) * (new - old)
            yield iteration, Averaged(w, lag, earlier + iteration + 1)

    def kept(self, state: State) -> Ratios:
        (w, lag, corrected_at), n = state.memory, state.iterations
        if n == 0 or (self._until_converged and self._has_converged(n, corrected_at)):
            return self.weights(state)
        return Ratios(n * np.asarray(w, self._kind_for(n)) - lag, n * self.rule.scale)

    def _has_converged(self, iterations: int, corrected_at: int) -> bool:
        per_epoch = self.schedule.per_epoch
        return not self.schedule.by_hand and corrected_at <= (iterations // per_epoch - 1) * per_epoch

    def _kind_for(self, iterations: int) -> type:
        largest_weight = self.rule.largest_start + iterations * self.rule.largest_change
        return whole_type(2 * iterations * largest_weight)


def keeping(rule: ExactLearner, model: Model) -> Learner:
    if model.keep is Keep.LAST:
        return rule
    return Pocket(rule, model) if model.keep is Keep.BEST else Average(rule, model.keep is Keep.AUTO)


def keeping_lines(model: Model, step: Step) -> tuple[str, ...]:
    """What a worked step ends with, where the last weights are not those that answer."""
    if model.keep is Keep.LAST or not step.number or len(step.kept) > MOST_LISTED:
        return ()
    notation = model.notation
    shown = notation.shown(step.kept)
    kept = equation(Symbol("w", above="*"), vector(shown[at] for at in model.written_order))
    if model.keep is Keep.BEST:
        now, best = (grouped(model.wrong_count(weights)) for weights in (step.after, step.kept))
        template = _("Wrong points: {now} now, and {best} with the pocket's {weights}")
        return (sentence(template, now=now, best=best, weights=kept),)
    if model.keep is Keep.AUTO and step.kept == step.after:
        return ()
    return (sentence(_("Average so far: {weights}"), weights=kept),)
