"""Game time, at the speed that ladders and replays use: 42 ms a frame."""

FRAME_MS = 42
FRAMES_PER_SECOND = 1000 / FRAME_MS
FRAMES_PER_MINUTE = 60_000 / FRAME_MS
LAST_FRAME = 86_400  # where ladders stop a game


def clock(frame: int) -> str:
    """
    >>> clock(10_000)
    '7:00'
    """
    minutes, seconds = divmod(frame * FRAME_MS // 1000, 60)
    return f"{minutes}:{seconds:02}"
