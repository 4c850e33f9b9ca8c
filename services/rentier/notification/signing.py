"""Builds the body and the headers of a webhook request, signed by the Standard Webhooks scheme."""

import hmac
import json
from base64 import b64decode, b64encode
from datetime import UTC, datetime, timedelta

from rentier.v1.notification_service_pb2 import Notice

_EPOCH = datetime.fromtimestamp(0, UTC)


def body_of(notice: Notice) -> bytes:
    data = {field.name: getattr(notice, field.name) for field in notice.DESCRIPTOR.fields}
    data["seq"] = notice.seq if notice.HasField("seq") else None
    happened = (_EPOCH + timedelta(milliseconds=notice.time_ms)).isoformat(timespec="milliseconds")
    payload = {"type": notice.kind, "timestamp": happened.replace("+00:00", "Z"), "data": data}
    return json.dumps(payload, separators=(",", ":")).encode()


def headers_of(message_id: str, body: bytes, secret: str, now_ms: int) -> dict[str, str]:
    """Each try is signed afresh, since a receiver refuses an old timestamp."""
    timestamp, key = str(now_ms // 1000), b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
