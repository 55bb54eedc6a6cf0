"""Sounds, banks and music, as WAV."""

import itertools
from collections.abc import Iterator

from coney.assets.formats.archive import name_hash
from coney.assets.formats.binary import skipping, span
from coney.assets.formats.entry_kinds import EntryKind
from coney.assets.formats.executable import speech_commands
from coney.assets.formats.sounds import read_bank_index
from coney.assets.ps2.release import BANKS, BOOT_FILE, MUSIC_STREAMS, SOUND_STREAMS
from coney.errors import warn
from coney_tools.disc.catalogue import Listed
from coney_tools.disc.exporting import Contents, Export, Job

_MOST_VOICES = 500


def _guesses(export: Contents) -> Iterator[str]:
    for word in sorted(export.catalogue.words):
        yield from (word, f"vags/{word}", f"vags/music/{word}", f"vags/speeches/{word.partition('_')[0]}/{word}")
    yield from (f"vags/load_screen/{bank}_{side}" for bank in BANKS for side in "lr")
    with skipping("voice lines are left unnamed", warn):
        commands = speech_commands(export.source.disc.file(BOOT_FILE).read())
        for voice, command in itertools.product(range(_MOST_VOICES), commands):
            lines = (f"vags/character/voices/{voice}/{command}_{number:02}" for number in itertools.count(1))
            yield from itertools.takewhile(lambda line: name_hash(line) in export.source.audio.sound_rows, lines)


def sound_names(contents: Contents) -> dict[int, str]:
    rows = contents.source.audio.sound_rows
    return {hashed: guess for guess in _guesses(contents) if "/" in guess and (hashed := name_hash(guess)) in rows}


def audio(export: Export) -> list[Job]:
    sounds, out, files = export.source.audio, export.out, export.source.disc.files
    names = sound_names(export)

    def name(hashed: int) -> str:
        return names.get(hashed, f"unnamed/{hashed:08x}")

    def streamed(hashed: int) -> None:
        if sounds.is_streamed(hashed) and (sound := sounds.sound(hashed)):
            out.write_wav(f"audio/sounds/{name(hashed)}.wav", sound)

    def bank(samples: Listed, index: Listed) -> None:
        data = export.read(samples)
        for hashed, place in read_bank_index(export.read(index), len(data)).items():
            with skipping(f"{samples.file_name}, sound {hashed:08x}", warn):
                sound = sounds.bank_sound(hashed, span(data, *place, "sound"))
                out.write_wav(f"audio/banks/{samples.stem}/{name(hashed)}.wav", sound)

    def track(title: str) -> None:
        if sound := sounds.track(title):
            out.write_wav(f"audio/music/{title}.wav", sound)

    out.write_json("audio/sounds.json", {"names": names, "rates": sounds.rates, "sounds": sounds.tables.sounds})
    out.write_json("audio/music.json", sounds.tables.music)
    out.write_json("audio/classes.json", sounds.tables.classes)
    neighbours = itertools.pairwise(export.catalogue.entries)
    jobs = [Job(first.file_name, bank, (first, second)) for first, second in neighbours if first.kind == EntryKind.BANK]
    if SOUND_STREAMS in files:
        jobs += [Job(f"sound {name(hashed)}", streamed, (hashed,)) for hashed in reversed(sounds.sound_rows)]
    if MUSIC_STREAMS in files:
        jobs += [Job(f"track {title}", track, (title,)) for title in sounds.tracks]
    return jobs
