import os

import pytest
from hypothesis import HealthCheck, settings

from coney.folders import cache_folder

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Tests share the compiled kernels, whatever home folder they are given below.
os.environ["CONEY_CACHE"] = str(cache_folder())


@pytest.fixture(autouse=True)
def own_user_folder(tmp_path_factory, monkeypatch):
    """Keep tests, and the commands that they start, away from the player's real saves and settings."""
    monkeypatch.setenv("CONEY_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("CONEY_DATA", raising=False)


@pytest.fixture(scope="session")
def disc_folder(tmp_path_factory):
    """The synthetic disc, which tests must leave as it is."""
    from tests.support.ps2.disc import write_disc

    return write_disc(tmp_path_factory.mktemp("discs") / "folder")


@pytest.fixture(scope="session")
def disc_store(disc_folder):
    from tests.support.ps2.playing import store_of

    return store_of(disc_folder)


@pytest.fixture(scope="session")
def disc_image(disc_folder):
    from tests.support.ps2.disc import write_image

    return write_image(disc_folder, disc_folder.with_name("disc.iso"))
