import time
import typing
from concurrent.futures import ThreadPoolExecutor

from coney.client.render import aiming
from coney.jit.kernels import entry
from coney.jit.prepare import prepare


def test_two_threads_may_be_the_first_to_want_an_entry(monkeypatch):
    prepare([aiming.__name__])
    project, read_hints, delays = entry(aiming.project_points.py_func), typing.get_type_hints, [0.1]

    def overtaken(*arguments, **options):
        time.sleep(delays.pop() if delays else 0)
        return read_hints(*arguments, **options)

    monkeypatch.setattr(typing, "get_type_hints", overtaken)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: project.load(), range(2)))
    assert len(project.overloads) == 1
