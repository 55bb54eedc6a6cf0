import json
import re
from pathlib import Path

from coney.scripting.natives.table import Status, all_natives
from tests.support.tools import coney_tools

ROOT = Path(__file__).parents[3]


def test_the_reference_page_is_up_to_date():
    page = (ROOT / "docs" / "natives.md").read_text(encoding="utf-8")
    assert page == coney_tools("natives", "--markdown").out, "run: coney-tools natives --markdown > docs/natives.md"


def test_the_list_has_every_native_with_its_origin_and_status():
    rows = json.loads(coney_tools("natives", "--json").out)
    assert sum(row["origin"] == "original" for row in rows) == 956
    assert {row["status"] for row in rows} == {"implemented", "partial", "stub"}
    assert all(row["summary"] for row in rows if row["status"] != "stub")


def test_a_native_counts_as_implemented_only_if_a_test_calls_it():
    files = [path for path in (ROOT / "tests").rglob("*") if path.suffix in (".py", ".lua")]
    named = {word for path in files for word in re.findall(r"\w+", path.read_text(encoding="latin-1"))}
    implemented = {
        name.removeprefix("Coney.") for name, each in all_natives().items() if each.status is Status.IMPLEMENTED
    }
    assert sorted(implemented - named) == []
