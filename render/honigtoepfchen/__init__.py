"""Pictures of Honigtöpfchen."""

IN_PALETTE = True
