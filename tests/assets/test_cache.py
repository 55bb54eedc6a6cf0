import os

from coney.assets import cache


def test_old_versions_give_way_to_new_ones(tmp_path, monkeypatch):
    monkeypatch.setenv("CONEY_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    made = []

    def load(version):
        cache.cached("map", [], lambda: made.append(version) or bytes(1000), key=version)
        for path in tmp_path.rglob("*.pickle"):
            os.utime(path, (0, path.stat().st_mtime - 10))

    for version in "abcbca":
        load(version)
    assert made == list("abca")
