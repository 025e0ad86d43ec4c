import os

import pytest
from hypothesis import HealthCheck, settings

from perceptron_gui.base.language import use_language
from perceptron_gui.base.resources import resource

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def edits_show_at_once(monkeypatch):
    """However busy the machine is. Tests of slow edits set it to 0."""
    monkeypatch.setattr("perceptron_gui.session.edit_queue.WAIT_SECONDS", 60)


@pytest.fixture(autouse=True)
def in_english():
    yield
    use_language("en", resource("locale"))
