import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dlhelpers import record as storage
from dlhelpers.record import FILE_NAME, Help, Reply, changing_record, read_record


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / FILE_NAME


def remember(name="rates"):
    with changing_record() as record:
        record.predictions[name] = Reply("0,5 é", right=True)
    return record


def test_reading_writes_nothing_and_a_change_is_kept(path):
    assert read_record().predictions == {} and list(path.parent.iterdir()) == []
    assert remember().notice == ""
    assert read_record().predictions == {"rates": Reply("0,5 é", True)}
    assert json.loads(path.read_bytes())["format"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_be_saved_again_by_an_editor(path, encoding):
    remember()
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert read_record().predictions == {"rates": Reply("0,5 é", True)}


@pytest.mark.parametrize(
    "content", [b"", b'{"format": 1, "pre', b"[]", b"\xff\xfe\xfd", b"[" * 10**5]
)
def test_a_damaged_record_is_set_aside_whole(path, content):
    for number in (1, 2):
        path.write_bytes(content)
        aside = f"learning-record.damaged-{number}.json"
        assert aside in read_record().notice
        assert Path(aside).read_bytes() == content
    assert remember().notice == "" and "rates" in read_record().predictions


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(value=ANY_JSON, name=st.sampled_from(["hints", "solution"]))
def test_a_value_of_the_wrong_type_never_gets_through(path, value, name):
    stored = {"format": 1, "predictions": {}, "topics": {}, "written": {}, "lessons": {}}
    stored["help"] = {"relu": {"hints": 1, "solution": False} | {name: value}}
    path.write_text(json.dumps(stored))
    record = read_record()
    entry = record.help.get("relu", Help())
    assert type(entry.hints) is int and entry.hints >= 0 and type(entry.solution) is bool
    assert bool(record.notice) != ("relu" in record.help)


def test_a_newer_record_is_left_alone(path):
    path.write_text('{"format": 2}')
    assert "newer" in remember().notice and "newer" in read_record().notice
    assert path.read_text() == '{"format": 2}'


def test_a_full_disk_is_reported(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(storage, "write_json", full)
    assert "won't be remembered" in remember().notice


def test_lessons_in_folders_of_their_own_share_one_record(path, monkeypatch):
    (folder := path.parent / "03_forward").mkdir()
    (folder / "03_forward.ipynb").touch()
    monkeypatch.chdir(folder)
    remember()
    assert path.exists()


@pytest.mark.slow
def test_two_open_lessons_lose_nothing_of_each_others():
    program = """if True:
        import sys
        from dlhelpers.record import Reply, changing_record
        for n in range(40):
            with changing_record() as record:
                record.predictions[f"{sys.argv[1]}{n}"] = Reply("1", True)
    """
    lessons = [subprocess.Popen([sys.executable, "-c", program, name]) for name in "ab"]
    assert [lesson.wait() for lesson in lessons] == [0, 0]
    assert len(read_record().predictions) == 80
