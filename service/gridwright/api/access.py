"""Who is asking: the owner of a key or, while no key is needed, `local`."""

import ipaddress
import re
from urllib.parse import urlsplit

from flask import current_app, g, request
from werkzeug.datastructures import Authorization

from gridwright.api.common import service
from gridwright.api.problems import Unauthorized
from gridwright.jobs.service import Service
from gridwright.store.errors import Forbidden, NotFound
from gridwright.store.keys import LOCAL_OWNER, any_key_exists, find_key
from gridwright.store.models import KeyRow

CREATE_A_KEY = "Create one on the server with `gridwright keys create OWNER`"
_STORE_NOTHING = (
    "puzzles.play",
    "manuscripts.manuscript",
    "grids.check",
    "grids.candidates",
    "previews.preview_words",
    "previews.preview_maze",
)


def keys_required(service: Service) -> bool:
    if service.settings.require_key:
        return True
    with service.database.read() as session:
        return any_key_exists(session)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def admit() -> None:
    """Runs before every request, so that no route can forget it."""
    if not request.path.startswith("/v1"):
        if not _from_this_machine() and request.path != "/healthz" and not keys_required(service()):
            raise _foreign()
        return
    if acting_as := current_app.config["ACTING_AS"]:
        g.owner = acting_as
    else:
        key = _valid_key(service(), request.authorization)
        g.owner = key.owner if key else _local_owner()
        g.read_only = bool(key and key.read_only)
        current_app.extensions["rate_limit"].admit(g.owner)
        if key and key.read_only and not _only_reads():
            raise Forbidden(
                "read_only_key", "This key can only read. Use one made without --read-only."
            )
    if "\0" in request.path:
        raise NotFound("not_found", "No name or id holds the character U+0000.")


def may_upload(service: Service, authorization: str | None) -> bool:
    """For the server to ask before it stores a body."""
    key = _valid_key(service, Authorization.from_header(authorization))
    return key is not None or not keys_required(service)


def bearer_token(credentials: Authorization | None) -> str:
    return (credentials.token or "") if credentials and credentials.type == "bearer" else ""


def _valid_key(service: Service, credentials: Authorization | None) -> KeyRow | None:
    if not (token := bearer_token(credentials)):
        return None
    with service.database.read() as session:
        return find_key(session, token)


def hold_to_quota() -> None:
    """Before every route that may store something. Making room is always allowed."""
    makes_room = request.method == "DELETE" or request.endpoint == "jobs.cancel"
    if "owner" in g and not (makes_room or _only_reads()):
        service().quota.check(g.owner, request.content_length or 0)


def _only_reads() -> bool:
    return request.method in ("GET", "HEAD", "OPTIONS") or request.endpoint in _STORE_NOTHING


def _local_owner() -> str:
    if keys_required(service()):
        raise Unauthorized("unauthorized", _why_unauthorized())
    if not _from_this_machine():
        raise _foreign()
    return LOCAL_OWNER


def _why_unauthorized() -> str:
    has_token = bearer_token(request.authorization)
    if request.headers.get("Authorization") and not has_token:
        return "The header is not of the form `Authorization: Bearer KEY`."
    cause = "The key is not valid" if has_token else "This service needs a key"
    return f"{cause}. {CREATE_A_KEY}, and send `Authorization: Bearer KEY`."


def _from_this_machine() -> bool:
    """Else a keyless service could be reached through a visitor's browser, or through a proxy."""
    host = request.headers.get("Host", "localhost")
    hosts = [host, *_listed("X-Forwarded-Host"), *_forwarded("host")]
    clients = [*_listed("X-Forwarded-For"), *_listed("X-Real-IP"), *_forwarded("for")]
    origins = [None, *(f"{scheme}://{each}" for scheme in ("http", "https") for each in hosts)]
    return all(map(_names_loopback, hosts + clients)) and request.origin in origins


def _listed(header: str) -> list[str]:
    return re.findall(r"[^,\s]+", request.headers.get(header, ""))


def _forwarded(parameter: str) -> list[str]:
    """RFC 7239."""
    return re.findall(
        rf'(?i)\b{parameter}\s*=\s*"?([^";,\s]*)', request.headers.get("Forwarded", "")
    )


def _names_loopback(address: str) -> bool:
    """With or without a port."""
    try:
        return is_loopback(address) or is_loopback(urlsplit(f"//{address}").hostname or "")
    except ValueError:
        return False


def _foreign() -> Forbidden:
    return Forbidden(
        "foreign_origin",
        "Without keys, the service answers only to localhost, and to no other site's pages: check "
        "the Host and Origin headers, and those that a proxy adds. To serve others, use keys. "
        f"{CREATE_A_KEY}.",
    )
