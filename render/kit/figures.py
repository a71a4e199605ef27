"""Numbers as pictures and messages both write them, with a real minus sign."""


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """A change: "+3", "−2" or "0"."""
    return f"+{number}" if number > 0 else figure(number)
