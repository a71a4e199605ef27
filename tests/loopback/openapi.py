"""Checks requests against Discord's own API description, if TABLEBEE_OPENAPI names its file."""

import copy
import json
import os
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.loopback.limits import walk

MEDIA_CHANNEL = 16


@cache
def description():
    file = os.environ.get("TABLEBEE_OPENAPI")
    if not file:
        return None
    api = json.loads(Path(file).read_text(encoding="utf-8"))
    # Discord documents media channels, and discord.py counts them as forums, but the
    # description leaves them out.
    kinds = api["components"]["schemas"]["ChannelTypes"]["oneOf"]
    if all(kind["const"] != MEDIA_CHANNEL for kind in kinds):
        kinds.append({"const": MEDIA_CHANNEL})
    return api


def kind_of(route, body):
    """Validation takes some 70 ms, so one request of each shape stands for the others."""
    if not isinstance(body, dict):
        return route, json.dumps(body)
    message = body.get("data") or body
    parts = frozenset((p["type"], *sorted(p)) for p in walk(message.get("components") or ()))
    return route, body.get("type"), frozenset(message), parts


def problem(route, body):
    """What is wrong with a request's body, or None."""
    method, path = route.split()
    operation = description()["paths"][path][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": description()["components"]})
    error = best_match(validator.iter_errors(_with_text_ids(body)))
    return error and f"{route}: {error.json_path}: {error.message[:300]}"


def _with_text_ids(body):
    """discord.py sends some ids as numbers, which Discord takes and its description does not."""
    body = copy.deepcopy(body)
    if isinstance(body, dict):
        message = body.get("data") or body
        for attachment in message.get("attachments") or ():
            attachment["id"] = str(attachment["id"])
        if users := (message.get("allowed_mentions") or {}).get("users"):
            users[:] = map(str, users)
        if "recipient_id" in body:
            body["recipient_id"] = str(body["recipient_id"])
    return body
