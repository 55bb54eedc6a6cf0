import pytest

from coney import fingerprint


@pytest.fixture
def fingerprint_of(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprint, "_ROOT", tmp_path)
    (tmp_path / "coney/inner").mkdir(parents=True)

    def written(**changes):
        files = {"top": "from coney.inner import (\n    middle,\n)", "inner/__init__": "", "other": ""}
        files |= {"inner/middle": "from coney.leaf import SPEED", "leaf": "SPEED = 1", **changes}
        for name, text in files.items():
            (tmp_path / f"coney/{name}.py").write_text(text)
        fingerprint._read.cache_clear()
        fingerprint.source_fingerprint.cache_clear()
        return fingerprint.source_fingerprint(tmp_path / "coney/top.py")

    fingerprint.module_file.cache_clear()
    yield written
    fingerprint.module_file.cache_clear()


def test_it_follows_imports_to_any_depth_and_no_further(fingerprint_of):
    assert fingerprint_of() == fingerprint_of(other="UNUSED = 2") != fingerprint_of(leaf="SPEED = 2")
