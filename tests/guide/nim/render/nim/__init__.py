"""Pictures of Nim."""

IN_PALETTE = True
