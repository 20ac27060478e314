from pathlib import Path

import pytest

from dlhelpers.folder.location import folder_to_start, locate


@pytest.fixture
def home(tmp_path):
    for folder in ("my-course", "deep"):
        (tmp_path / folder / "backups").mkdir(parents=True)
        (tmp_path / folder / "03_forward.ipynb").touch()
    return tmp_path


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        (".", None, "my-course"),
        (".", "deep", "deep"),
        ("my-course", None, "my-course"),
        ("my-course", "my-course", "my-course"),
        ("my-course", "my-course/03_forward.ipynb", "my-course/03_forward.ipynb"),
        ("my-course/backups", None, "my-course"),
        ("my-course/backups", "my-course", "my-course"),
        ("deep", None, "deep"),
        ("deep/backups", None, "deep"),
    ],
)
def test_the_folder_that_is_meant(home, monkeypatch, where, typed, meant):
    monkeypatch.chdir(home / where)
    assert locate(typed and Path(typed)).samefile(home / meant)


def test_a_name_that_is_nowhere_is_not_replaced_by_the_folder_you_are_in(home, monkeypatch):
    monkeypatch.chdir(home / "deep")
    with pytest.raises(FileNotFoundError, match="my-course does not exist"):
        locate(Path("my-course"))


def test_with_no_lessons_anywhere_it_says_how_to_get_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match="dlhelpers start"):
        locate()


@pytest.mark.parametrize(
    ("where", "typed", "meant"),
    [
        ("my-course", None, "my-course"),
        ("my-course", "my-course", "my-course"),
        ("my-course/backups", None, "my-course"),
        ("deep", None, "deep"),
        ("deep", "another", "deep/another"),
        ("downloads", None, "downloads/my-course"),
    ],
)
def test_start_nests_no_course_and_fills_no_other_folder(home, monkeypatch, where, typed, meant):
    (home / "deep" / "04_backward.ipynb").touch()
    (home / "downloads").mkdir()
    (home / "downloads" / "04_backward.ipynb").touch()
    monkeypatch.chdir(home / where)
    assert folder_to_start(typed and Path(typed)).resolve() == (home / meant).resolve()
