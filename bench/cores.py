"""Seeded games come out the same wherever they are played, so every core may play them."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")


def of_each(play: Callable[[int], T], seeds: Iterable[int]) -> list[T]:
    with _pool() as pool:
        return list(pool.map(play, seeds))


def of_the_first(number: int, play: Callable[[int], T | None]) -> list[T]:
    """The results of the first seeds, from 1 up, that give one."""
    found: list[T] = []
    seeds = count(1)
    with _pool() as pool:
        while missing := number - len(found):
            found += [each for each in pool.map(play, islice(seeds, missing)) if each is not None]
    return found


def _pool() -> ProcessPoolExecutor:
    # A fork is not safe beside the store's threads.
    return ProcessPoolExecutor(mp_context=get_context("spawn"))
