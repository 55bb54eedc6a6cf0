import json
from pathlib import Path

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
