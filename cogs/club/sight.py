"""Where `sight_of` was in 0.1."""

from cogs.kit.sight import sight_of as sight_of
