"""API keys. Only their digests are stored."""

import hashlib
import re
import secrets

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import Session

from gridwright.engine.errors import InvalidInput
from gridwright.store.clock import now
from gridwright.store.errors import NotFound
from gridwright.store.models import KeyRow

LOCAL_OWNER = "local"

# Built once, since every request runs them.
_VALID = select(KeyRow).where(KeyRow.digest == bindparam("digest"), KeyRow.revoked_at.is_(None))
_ANY = select(KeyRow.id).limit(1)


def create_key(session: Session, owner: str, *, read_only: bool = False) -> str:
    if not re.fullmatch(r"\w[\w.@+-]{0,99}", owner):
        raise InvalidInput(
            "invalid_owner", "An owner's name has 1 to 100 letters, digits or any of _ . @ + -"
        )
    key = "gw_" + secrets.token_urlsafe(32)
    session.add(KeyRow(owner=owner, digest=_digest(key), ending=key[-4:], read_only=read_only))
    return key


def find_key(session: Session, key: str) -> KeyRow | None:
    return session.scalar(_VALID, {"digest": _digest(key)})


def all_keys(session: Session) -> list[KeyRow]:
    return list(session.scalars(select(KeyRow).order_by(KeyRow.owner, KeyRow.created_at)))


def revoke_key(session: Session, id_or_key: str) -> KeyRow:
    """The row stays, so that revoking the last key does not open the service to everyone."""
    named = or_(KeyRow.id == id_or_key, KeyRow.digest == _digest(id_or_key))
    row = session.scalar(select(KeyRow).where(named))
    if row is None:
        raise NotFound("key_not_found", "There is no such key. `gridwright keys list` has the ids.")
    row.revoked_at = row.revoked_at or session.scalar(select(now()))
    return row


def any_key_exists(session: Session) -> bool:
    return session.connection().scalar(_ANY) is not None


def _digest(key: str) -> str:
    # A key has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()
