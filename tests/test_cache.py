import pytest
from support import InventedWriter, small_case

import forensic_report
from forensic_report import Engine
from forensic_report.core.cache import Cache
from forensic_report.jobs.analysis import tagging
from forensic_report.jobs.analysis.whole_case import analyse
from forensic_report.text.document import Document


def test_neither_a_cache_nor_a_damaged_one_changes_a_figure(tmp_path):
    case, cache = small_case(tmp_path), Cache(tmp_path / "cache")
    cold, warm = (analyse(forensic_report.check(case), print, cache) for _ in range(2))
    entries = list((tmp_path / "cache").iterdir())
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"AT0", b"NN1"))
    assert sum(b"NN1" in entry.read_bytes() for entry in entries) == 17
    assert (
        cold
        == warm
        == analyse(forensic_report.check(case), print, cache)
        == analyse(forensic_report.check(case), print)
    )


def test_a_remembered_population_gives_the_same_figures_without_being_measured_again(tmp_path, monkeypatch):
    population = {
        str(n): [writer.text(300) for _ in range(4)] for n, writer in enumerate(map(InventedWriter, range(26)))
    }
    suspect, most, remember = InventedWriter(99), list(population)[2:], Cache(tmp_path).remember
    known, questioned = [suspect.text(600)], suspect.text(200)
    edited = questioned.split(maxsplit=3)[-1]
    fresh, smaller = Engine(population), Engine({name: population[name] for name in most})
    expected = fresh.compare(known, edited), fresh.find_insertion(known, edited), smaller.compare(known, edited)
    assert expected[0].log10_lr > 0 and expected[0] != expected[2]

    def results(text):
        engine = Engine(population, remember)
        return engine.compare(known, text), engine.find_insertion(known, text), engine.only(most).compare(known, text)

    results(questioned)
    monkeypatch.setattr("forensic_report.engine.engine.read_texts", lambda texts: pytest.fail("read again"))
    assert results(edited) == expected
    population["0"][0] += " More."
    with pytest.raises(pytest.fail.Exception):
        results(edited)


def test_a_cache_from_another_user_or_under_another_name_is_not_used(tmp_path, monkeypatch):
    cache = Cache(tmp_path / "cache")
    cache.put(["a"], 1)
    (first,) = (tmp_path / "cache").iterdir()
    cache.put(["b"], 2)
    (second,) = set((tmp_path / "cache").iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    assert (cache.get(["a"]), cache.get(["b"])) == (1, None)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "someone-else"))
    assert Cache(tmp_path / "cache").get(["a"]) is None


def test_the_folder_that_holds_the_key_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    Cache(tmp_path / "cache")
    assert (tmp_path / "forensic-report").stat().st_mode & 0o077 == 0


def test_a_cache_is_held_to_its_limit_and_follows_no_link(tmp_path, monkeypatch):
    monkeypatch.setattr("forensic_report.core.cache.MOST_BYTES", 2_500)
    cache = Cache(tmp_path / "cache")
    for number in range(5):
        cache.put([number], bytes(1_000))
    (tmp_path / "link").symlink_to(tmp_path / "cache")
    Cache(tmp_path / "link").trim()
    assert len(list((tmp_path / "cache").iterdir())) == 5
    cache.trim()
    assert len(list((tmp_path / "cache").iterdir())) == 2


def test_tagging_on_two_cores_gives_the_same_tags(monkeypatch):
    monkeypatch.setattr(tagging, "_FEWEST_SENTENCES_TO_SHARE", 1)
    texts = ["The dog ran. They will walk. The walk was long.", "It rained. We left."]
    shared = [Document(text) for text in texts]
    tagging.tag_all(shared, Cache())
    assert [document.word_tags for document in shared] == [Document(text).word_tags for text in texts]
