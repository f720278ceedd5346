"""Google's token and Gmail endpoints on loopback, checking what the real client sends."""

import base64
import json
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

from tests.support.site import parse_mail

MAILBOX = "hr@example.com"
ACCOUNT = "daykeeper@project.example.com"
DROP = "take the mail, then close the connection without a reply"
IN_AZURE = {
    "WEBSITE_SITE_NAME": "daykeeper-live",
    "WEBSITE_POD_NAME": "pod-1",
    "DAYKEEPER_PRODUCTION_SITE": "daykeeper-live",
}


@cache
def _keys():
    key, pem = rsa.generate_private_key(65537, 2048), serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    return private.decode(), public


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_POST(self):
        content = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests += 1
        if self.path == "/token":
            self._token(parse_qs(content.decode())["assertion"][0])
        elif self.path.startswith("/gmail/v1/users/me/messages/send"):
            self._send(json.loads(content)["raw"])
        else:
            self._reply(404, {})

    def _token(self, assertion):
        claims = jwt.decode(assertion, _keys()[1], clock_skew_in_seconds=10)
        wanted = ACCOUNT, MAILBOX, "https://www.googleapis.com/auth/gmail.send"
        if self.server.revoked or (claims["iss"], claims["sub"], claims["scope"]) != wanted:
            self._reply(400, {"error": "invalid_grant", "error_description": "Invalid signature."})
        else:
            self._reply(200, {"access_token": "granted", "expires_in": 3600})

    def _send(self, raw):
        fault = self.server.faults.pop(0) if self.server.faults else None
        if self.headers["Authorization"] != "Bearer granted":
            fault = 401, "authError"
        if fault and fault != DROP:
            status, reason, *words = fault
            error = {"message": " ".join(words) or "No", "errors": [{"reason": reason}]}
            self._reply(status, {"error": error})
            return
        self.server.mails.append(parse_mail(base64.urlsafe_b64decode(raw)))
        if fault:
            self.close_connection = True
        else:
            self._reply(200, {"id": f"gmail-{len(self.server.mails)}"})

    def _reply(self, status, answer):
        content = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.mails, server.faults, server.revoked, server.requests = [], [], False, 0
    address = f"http://127.0.0.1:{server.server_port}/"
    key = {"client_email": ACCOUNT, "private_key": _keys()[0], "token_uri": f"{address}token"}
    server.settings = IN_AZURE | {
        "DAYKEEPER_GMAIL_KEY": json.dumps(key),
        "DAYKEEPER_GMAIL_SENDER": MAILBOX,
        "DAYKEEPER_GMAIL_ENDPOINT": address,
    }
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
