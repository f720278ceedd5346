"""Google's endpoints and Azure's identity service on loopback, checking what the clients send."""

import base64
import json
import re
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import crypt, jwt

from tests.support.site import ROOT, parse_mail

MAILBOX = "hr@example.com"
ACCOUNT = "daykeeper@project.example.com"
CLIENT_ID = "the-apps-identity"
PROVIDER = "projects/1/locations/global/workloadIdentityPools/azure/providers/daykeeper"
# A managed identity's token has these, though it is asked for as api://AzureADTokenExchange.
ISSUER = "https://login.microsoftonline.com/TENANT_ID/v2.0"
AUDIENCES = {"api://AzureADTokenExchange": "fb60f99c-7a34-4190-8149-302f77469936"}
PRINCIPAL = "the-apps-principal"
DROP = "take the mail, then close the connection without a reply"
IN_AZURE = {
    "WEBSITE_SITE_NAME": "daykeeper-live",
    "WEBSITE_POD_NAME": "pod-1",
    "DAYKEEPER_PRODUCTION_SITE": "daykeeper-live",
}


@cache
def _keys():
    """Short, because each run checks the key that it loads, which takes 50 ms at 2,048 bits."""
    key, pem = rsa.generate_private_key(65537, 1024), serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    return private.decode(), public


@cache
def _signer():
    return crypt.RSASigner.from_string(_keys()[0])


def _signed(claims):
    return jwt.encode(_signer(), claims).decode()


def _as_the_manual_says():
    """The issuer and audience that somebody who follows it would let Google trust."""
    manual = (ROOT / "docs" / "deploy.md").read_text("utf-8")
    return [
        re.search(rf"--{name} (\S+)", manual)[1] for name in ("issuer-uri", "allowed-audiences")
    ]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_POST(self):
        content = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.requests += 1
        url = urlsplit(self.path)
        odd = [answer for path, answer in self.server.answers.items() if url.path.startswith(path)]
        if odd:
            self._reply(*odd[0])
        elif url.path == "/identity":
            self._identity(dict(parse_qsl(url.query)))
        elif url.path == "/v1/token":
            self._exchange(dict(parse_qsl(content.decode())))
        elif url.path.endswith(":signJwt"):
            self._sign(json.loads(json.loads(content)["payload"]))
        elif url.path == "/token":
            self._token(dict(parse_qsl(content.decode()))["assertion"])
        elif url.path == "/gmail/v1/users/me/messages/send":
            self._send(json.loads(content)["raw"])
        else:
            self._reply(404, {})

    do_GET = do_POST

    def _identity(self, asked):
        given = self.headers["X-IDENTITY-HEADER"], asked.get("client_id"), asked["api-version"]
        if given == ("from the platform", CLIENT_ID, "2019-08-01"):
            audience = AUDIENCES.get(asked["resource"], asked["resource"])
            token = _signed({"iss": ISSUER, "aud": audience, "sub": PRINCIPAL})
            self._reply(200, {"access_token": token, "expires_on": "4102444800"})
        else:
            self._reply(400, {"message": "Unable to load the proper Managed Identity."})

    def _exchange(self, form):
        claims = jwt.decode(form["subject_token"], verify=False)
        is_ours = form["audience"] == f"//iam.googleapis.com/{PROVIDER}"
        if is_ours and [claims["iss"], claims["aud"]] == self.server.trusted:
            self._reply(200, {"access_token": "federated", "expires_in": 3600})
        else:
            self._reply(400, {"error": "invalid_grant", "error_description": "Wrong audience."})

    def _sign(self, claims):
        if self.headers["Authorization"] == "Bearer federated" and f"/{ACCOUNT}:" in self.path:
            self._reply(200, {"signedJwt": _signed(claims)})
        else:
            self._reply(403, {"error": {"message": "Permission signJwt denied"}})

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
        if self.server.cursed and self.server.cursed in base64.urlsafe_b64decode(raw):
            fault = 500, "backendError"
        if isinstance(fault, tuple):
            status, reason, *words = fault
            error = {"message": " ".join(words) or "No", "errors": [{"reason": reason}]}
            self._reply(status, {"error": error})
            return
        self.server.mails.append(parse_mail(base64.urlsafe_b64decode(raw)))
        if fault == DROP:
            self.close_connection = True
        elif fault is not None:
            self._reply(200, fault)
        else:
            self._reply(200, {"id": f"gmail-{len(self.server.mails)}"})

    def _reply(self, status, answer):
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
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
    server.trusted = _as_the_manual_says()
    server.cursed = b""  # A mail that holds this always gets a 500.
    server.answers = {}  # by the start of a path, in place of the right one
    address = f"http://127.0.0.1:{server.server_port}/"
    key = {"client_email": ACCOUNT, "private_key": _keys()[0], "token_uri": f"{address}token"}
    server.settings = IN_AZURE | {
        "DAYKEEPER_GMAIL_KEY": json.dumps(key),
        "DAYKEEPER_GMAIL_SENDER": MAILBOX,
        "DAYKEEPER_GMAIL_ENDPOINT": address,
    }
    server.keyless = server.settings | {
        "DAYKEEPER_GMAIL_KEY": None,
        "DAYKEEPER_GMAIL_SERVICE_ACCOUNT": ACCOUNT,
        "DAYKEEPER_GMAIL_IDENTITY_PROVIDER": PROVIDER,
        "IDENTITY_ENDPOINT": f"{address}identity",
        "IDENTITY_HEADER": "from the platform",
        "AZURE_CLIENT_ID": CLIENT_ID,
    }
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
