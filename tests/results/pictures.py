"""What each picture was told to show. Nothing is drawn."""

import pickle
import re
from functools import partial

from rules.contract import Outcome


class Pictures:
    """In place of an image, a file holds the number of the job that would have drawn it."""

    def __init__(self):
        self._jobs = []

    async def draw(self, job):
        self._jobs.append(job)
        return b"<job %d>" % (len(self._jobs) - 1)

    def outcome(self, shown):
        """Of a board, or of an animation's last frame."""
        [outcome] = [each for each in self._arguments(shown) if isinstance(each, Outcome)]
        return outcome

    def podium(self, shown):
        """Each place's rank and points, and whether it is crowned."""
        [places] = [each for each in self._arguments(shown) if isinstance(each, list)]
        return [tuple(place) for place in places]

    def _arguments(self, shown):
        return _unwrapped(self._jobs[int(re.findall(rb"<job (\d+)>", shown.picture)[-1])])


def _unwrapped(value):
    if isinstance(value, bytes):
        return _unwrapped(pickle.loads(value))
    if isinstance(value, partial):
        return [each for argument in value.args for each in _unwrapped(argument)]
    return [value]
