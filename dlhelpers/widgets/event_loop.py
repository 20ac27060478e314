"""The kernel's event loop, on which widgets do their later work without a thread."""

import asyncio


def running_loop() -> asyncio.AbstractEventLoop | None:
    """None in a plain script."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
