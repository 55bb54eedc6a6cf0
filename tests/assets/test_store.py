import pytest

from coney.assets.store import SCRIPT, TABLES, AssetStore, MemorySource, MissingAssetError
from coney.assets.tables import PowerClass, Tables


def test_the_first_source_that_has_an_asset_wins_in_any_letter_case():
    first = MemorySource({(SCRIPT, "Modes\\Duel"): b"first"})
    second = MemorySource({(SCRIPT, "modes/duel"): b"second", (SCRIPT, "other"): b"other"})
    store = AssetStore([first, second])
    assert [store.get(SCRIPT, name) for name in ("MODES/duel", "other")] == [b"first", b"other"]
    assert store.ids(SCRIPT) == ["modes/duel", "other"]


def test_a_missing_asset_names_the_choices():
    with pytest.raises(MissingAssetError, match="no script named 'dual'; choose from duel"):
        AssetStore([MemorySource({(SCRIPT, "duel"): b""})]).get(SCRIPT, "dual")


def test_tables_are_merged_into_a_fresh_copy():
    sources = [
        MemorySource({(TABLES, name): Tables(power_classes={number: PowerClass(power) for number in numbers})})
        for name, power, numbers in (("mine", 1, [2]), ("theirs", 9, [2, 3]))
    ]
    store = AssetStore(sources)
    store.tables().power_classes.clear()
    assert {number: profile.power for number, profile in store.tables().power_classes.items()} == {2: 1, 3: 9}
