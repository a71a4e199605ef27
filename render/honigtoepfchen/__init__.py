"""Pictures of Honigtöpfchen."""
