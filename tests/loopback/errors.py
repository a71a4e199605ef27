"""Discord's refusals."""

UNAUTHORISED = (401, 0, "401: Unauthorized")
UNKNOWN_CHANNEL = (404, 10003, "Unknown Channel")
UNKNOWN_GUILD = (404, 10004, "Unknown Guild")
UNKNOWN_MEMBER = (404, 10007, "Unknown Member")
UNKNOWN_MESSAGE = (404, 10008, "Unknown Message")
UNKNOWN_USER = (404, 10013, "Unknown User")
UNKNOWN_WEBHOOK = (404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = (404, 10062, "Unknown interaction")
TOO_LARGE = (413, 40005, "Request entity too large")
DMS_TOO_FAST = (400, 40003, "You are opening direct messages too fast")
UPLOADS_LIMITED = (403, 400001, "Access to file uploads has been limited for this guild")
ALREADY_ACKNOWLEDGED = (400, 40060, "Interaction has already been acknowledged.")
MISSING_ACCESS = (403, 50001, "Missing Access")
EMPTY_MESSAGE = (400, 50006, "Cannot send an empty message")
CLOSED_DMS = (403, 50007, "Cannot send messages to this user")
MISSING_PERMISSIONS = (403, 50013, "Missing Permissions")
WRONG_CHANNEL_TYPE = (400, 50024, "Cannot execute action on this channel type")
EXPIRED_TOKEN = (401, 50027, "Invalid Webhook Token")
ARCHIVED = (400, 50083, "Thread is archived")
HAS_THREAD = (400, 160004, "A thread has already been created for this message")
LOCKED = (403, 160005, "Thread is locked")

INVALID_BODY = 50035
# No state of the world excuses these: the bot sent something wrong.
MISTAKES = {TOO_LARGE[1], ALREADY_ACKNOWLEDGED[1], EMPTY_MESSAGE[1], INVALID_BODY}


class Refused(Exception):
    def __init__(self, status, code, message, retry_after=1.0, everywhere=False):
        super().__init__(message)
        self.status, self.code = status, code
        self.body = {"code": code, "message": message}
        self.headers = {"Via": "1.1 loopback"}
        if status == 429:
            self.body |= {"retry_after": retry_after, "global": everywhere}
            self.headers["Retry-After"] = str(int(retry_after) + 1)
            self.headers["X-RateLimit-Scope"] = "global" if everywhere else "user"
            if everywhere:
                self.headers["X-RateLimit-Global"] = "true"


def need(condition, problem):
    if not condition:
        raise Refused(400, INVALID_BODY, f"Invalid Form Body: {problem}")
