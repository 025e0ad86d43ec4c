import gc
import threading

import pytest

from tests.ui.driver import Driver

pytest.register_assert_rewrite("tests.ui.random_use", "tests.ui.reopening")


@pytest.fixture
def lab(qtbot, tmp_path):
    """The real window on the real thread."""
    threads = threading.active_count()
    gc.disable()  # as in the app: only this thread may collect widgets
    driver = Driver(tmp_path)
    yield driver
    driver.dispose()
    gc.collect(1)
    assert threading.active_count() == threads
