import errno
import os
import sys

import numpy as np
import pytest

from dlhelpers.files import create_if_missing, explain, move_folder, write_atomically, writing


def refuse(number):
    def call(*_):
        raise OSError(number, os.strerror(number))

    return call


def test_a_file_is_replaced_and_keeps_its_permissions(tmp_path):
    write_atomically(path := tmp_path / "new folder" / ("é" * 125), "old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    write_atomically(path, "é\r\n\n")
    assert path.read_bytes() == b"\xc3\xa9\r\n\n" and path.stat().st_mode == mode
    assert list(path.parent.iterdir()) == [path]


def test_a_library_can_write_into_it(tmp_path):
    with writing(path := tmp_path / "network.npz") as file:
        np.savez(file, W1=np.eye(2))
        assert not path.exists()
    with np.load(path) as arrays:
        assert arrays["W1"].tolist() == [[1, 0], [0, 1]]


def test_an_interruption_leaves_the_old_file(tmp_path):
    write_atomically(path := tmp_path / "sheet.csv", "old")
    with pytest.raises(KeyboardInterrupt), writing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("write", [write_atomically, create_if_missing])
def test_a_full_disk_leaves_nothing_and_the_error_names_the_file(tmp_path, monkeypatch, write):
    monkeypatch.setattr(os, "fsync", refuse(errno.ENOSPC))
    with pytest.raises(OSError, match=r"No space.*lesson\.ipynb"):
        write(tmp_path / "lesson.ipynb", "text")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("hard_links", [True, False])
def test_creating_never_overwrites(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        monkeypatch.setattr(os, "link", refuse(errno.EPERM))
    path = tmp_path / "lesson.ipynb"
    with pytest.raises(FileExistsError), writing(path, overwrite=False) as file:
        file.write(b"slower")
        assert create_if_missing(path, "first")
    assert not create_if_missing(path, "second")
    assert path.read_text() == "first" and list(tmp_path.iterdir()) == [path]


def test_a_file_in_the_folders_place_is_an_error(tmp_path):
    (tmp_path / "folder").touch()
    with pytest.raises(FileExistsError):
        create_if_missing(tmp_path / "folder" / "lesson.ipynb", "text")


def test_a_folder_is_copied_only_to_reach_another_disk(tmp_path, monkeypatch):
    write_atomically(tmp_path / "old" / "work.ipynb", "{}")
    monkeypatch.setattr(os, "rename", refuse(errno.EACCES))
    with pytest.raises(PermissionError):
        move_folder(tmp_path / "old", tmp_path / "new")
    assert [path.parent.name for path in tmp_path.glob("*/*")] == ["old"]
    monkeypatch.setattr(os, "rename", refuse(errno.EXDEV))
    move_folder(tmp_path / "old", tmp_path / "new")
    assert [path.parent.name for path in tmp_path.glob("*/*")] == ["new"]


def test_an_error_gives_its_path_as_it_is_typed(monkeypatch):
    error = PermissionError(errno.EACCES, "Access is denied", r"C:\été\a.csv")
    monkeypatch.setattr(sys, "platform", "win32")
    assert explain(error).startswith(r"C:\été\a.csv: Access is denied. If it is open in a")
