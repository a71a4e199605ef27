import logging

from bot.cli.logs import _Formatter


def test_no_token_reaches_the_log_even_in_a_traceback():
    error = TimeoutError("to host /api/v10/webhooks/12/aW50-Z_J.9/messages/@original as b.o.t")
    words = "POST /interactions/34/c2VjcmV0/callback"
    record = logging.makeLogRecord({"msg": words, "exc_info": (TimeoutError, error, None)})
    line = _Formatter("b.o.t").format(record)
    assert "/interactions/34/[token]/callback" in line
    assert "/webhooks/12/[token]/messages/@original as [token]" in line
