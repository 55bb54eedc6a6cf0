import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from coney.client.render import aiming
from coney.jit.kernels import entry
from coney.jit.prepare import prepare


def test_many_threads_may_be_the_first_to_call_an_entry():
    prepare([aiming.__name__])
    project, start = entry(aiming.project_points.py_func), threading.Barrier(8)

    def call(_number):
        points = np.zeros((1, 3))
        start.wait()
        project(points, np.eye(4, dtype=np.float32), 200.0, 100.0)
        return points.tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(call, range(8))) == [[[100, 50, 1]]] * 8
