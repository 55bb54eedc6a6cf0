"""The page that picks a profile and shows its records."""

from coney.client.preferences import PROFILE
from coney.client.profiles import ModeRecord, Profiles
from coney.client.settings import Settings
from coney.client.ui.items import Choice, Heading, Info, Item, Page, Text
from coney.client.ui.theme import GOLD, clock_text

_LONGEST_NAME = 24


def _record(mode: str, record: ModeRecord) -> Item:
    bests = {
        f"Most knockouts: {record.most_knockouts}.": record.most_knockouts,
        f"Fastest win: {clock_text(record.fastest_win_ms)}.": record.fastest_win_ms,
        f"Longest match: {clock_text(record.longest_ms)}.": record.longest_ms,
    }
    summary = f"Won {record.won} of {record.played}" if record.played else f"{record.most_knockouts} knockouts"
    return Info(
        mode.replace("-", " ").capitalize(), summary, help="  ".join(text for text, best in bests.items() if best)
    )


def profile_page(profiles: Profiles, settings: Settings) -> Page:
    def choose(name: str) -> None:
        if name := name.strip():
            profiles.update(name, lambda _profile: None)
            settings.set(PROFILE, name)
            settings.save()

    def build() -> list[Item]:
        usable, problems = profiles.survey()
        current = settings[PROFILE]
        by_name = {profile.name.casefold(): profile for profile in usable}
        names = sorted({current, *(profile.name for key, profile in by_name.items() if key != current.casefold())})
        records = by_name[current.casefold()].records if current.casefold() in by_name else {}
        return [
            Choice("Playing as", lambda: current, choose, names, help="Others see this name online."),
            Text(
                "New profile", lambda: "", choose, _LONGEST_NAME, help="Each profile has its own progress and records."
            ),
            Heading("Records"),
            *([_record(mode, record) for mode, record in sorted(records.items())] or [Info("None yet")]),
            *(Info("A profile cannot be read", help=problem) for problem in problems),
        ]

    return Page("Profile", build, colour=GOLD)
