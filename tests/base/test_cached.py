from concurrent.futures import ThreadPoolExecutor
from threading import Event

from perceptron_gui.base.cached import cached_property


class Lazy:
    def __init__(self, work):
        self.work = work

    @cached_property
    def value(self):
        return self.work()


def test_it_is_worked_out_once_for_each_object():
    first, second = Lazy(object), Lazy(object)
    assert first.value is first.value is not second.value


def test_a_thread_that_waits_inside_it_holds_up_no_other():
    is_inside, may_go_on = Event(), Event()
    waiting = Lazy(lambda: (is_inside.set(), may_go_on.wait(30))[1])
    with ThreadPoolExecutor(1) as thread:
        was_released = thread.submit(lambda: waiting.value)
        is_inside.wait()
        assert Lazy(lambda: 7).value == 7
        may_go_on.set()
    assert was_released.result()
