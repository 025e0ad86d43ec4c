"""Edits that go with the selection."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from perceptron_gui.base.exact import Number
from perceptron_gui.data.dataset import Dataset
from perceptron_gui.session.edits import Edit, adding_point, for_data_of
from perceptron_gui.session.session import Session, Then, nothing


def edit_selected(session: Session, edit_for: Callable[[Dataset, int], Edit]) -> None:
    if session.pointer.row is not None:
        session.edit(edit_for(session.experiment.data, session.pointer.row))


def add_point(
    session: Session, cells: Mapping[int, Number], label: int | None = None, then: Then = nothing
) -> None:
    """It ends up selected."""
    seen = session.experiment

    def select() -> None:
        if (data := session.experiment.data).lineage is seen.data.lineage and len(data):
            session.select(len(data) - 1)
            then()

    session.edit(for_data_of(seen, adding_point(cells, label)), then=select)


def toggle_snapping(session: Session) -> None:
    session.switch(partial(replace, snaps=not session.document.switches.snaps))
