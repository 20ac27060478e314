"""Frames wait for the browser."""

import asyncio

from dlhelpers.widgets import animation


class SlowBrowser:
    def when_painted(self, action):
        self.paint = action

    def ask_about(self, frame):
        self.asked = frame


def test_frames_wait_to_be_painted_and_end_if_none_is(monkeypatch):
    monkeypatch.setattr(animation, "MOST_WAITS", 3)
    browser, frames = SlowBrowser(), []

    def frame():
        frames.append(len(frames) + 1)
        if len(frames) <= 4:
            browser.paint(len(frames))

    async def play():
        halted = asyncio.Event()
        assert animation.Animation(frame, halted.set, browser).start()
        await halted.wait()

    asyncio.run(play())
    assert len(frames) == browser.asked == 4 + animation.MOST_UNPAINTED
