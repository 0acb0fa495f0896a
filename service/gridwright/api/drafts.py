"""Drafts: work in progress, whose content is the client's own affair."""

import json
from typing import Annotated, Any

from apiflask import APIBlueprint
from flask import Response, url_for
from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from sqlalchemy.orm import Session

from gridwright.api.common import Moment, Page, PageQuery, owner, page, service
from gridwright.api.preconditions import IF_MATCH, refuse_stale
from gridwright.engine.options import Line, StrictModel
from gridwright.store.drafts import (
    add_draft,
    add_version,
    find_draft,
    find_version,
    page_of_drafts,
    page_of_versions,
    unpacked,
)
from gridwright.store.models import DraftRow, new_id

blueprint = APIBlueprint("drafts", __name__, tag="Drafts")

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=64)]


class DraftFields(StrictModel):
    """What is left out stays as it is."""

    title: Line | None = None
    content: dict[str, Any] = Field({})
    kind: Name | None = None
    """What it is a draft of. The studio's are `construct`, `words` and `book`."""
    puzzle: Name | None = None
    """The id of the puzzle that it was opened from or saved as."""


class NewDraft(DraftFields):
    """A draft to store."""

    id: Name | None = None
    """An id of your own choice, so that sending this twice cannot make two drafts."""


class DraftsQuery(PageQuery):
    kind: Name | None = None
    puzzle: Name | None = None


class DraftSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    title: str | None
    kind: str | None
    puzzle: str | None
    version: int
    created_at: Moment
    updated_at: Moment


class Draft(DraftSummary):
    content: dict[str, Any]


class DraftPage(Page):
    items: list[DraftSummary]


class VersionSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    version: int
    title: str | None
    saved_at: Moment


class DraftVersion(VersionSummary):
    content: dict[str, Any]


class DraftVersionPage(Page):
    items: list[DraftVersion]


@blueprint.get("/drafts")
@blueprint.input(DraftsQuery, location="query", arg_name="query")
@blueprint.output(DraftPage)
def list_drafts(query: DraftsQuery) -> Any:
    """List drafts, the last changed first"""
    filters = query.model_dump(include={"kind", "puzzle"}, exclude_none=True)
    with service().database.read() as session:
        return page(*page_of_drafts(session, owner(), filters, query.limit, query.cursor))


@blueprint.post("/drafts")
@blueprint.input(NewDraft, arg_name="fields")
@blueprint.output(Draft, status_code=201)
def create_draft(fields: NewDraft) -> Any:
    """Store a draft"""
    labels = fields.model_dump(exclude={"id", "content"})
    draft = DraftRow(id=fields.id or new_id(), owner=owner(), **labels)
    with service().database.write() as session:
        add_draft(session, draft, fields.content)
        response = _reply(session, draft)
    response.status_code, response.location = 201, url_for("drafts.get_draft", id=draft.id)
    return response


@blueprint.get("/drafts/<id>")
@blueprint.output(Draft)
def get_draft(id: str) -> Any:
    """Get a draft"""
    with service().database.read() as session:
        return _reply(session, find_draft(session, owner(), id))


@blueprint.put("/drafts/<id>")
@blueprint.input(DraftFields, arg_name="fields")
@blueprint.output(Draft)
@blueprint.doc(extensions={"x-conditional": IF_MATCH})
def put_draft(id: str, fields: DraftFields) -> Any:
    """Store a draft's next version"""
    with service().database.write() as session:
        draft = find_draft(session, owner(), id, lock=True)
        refuse_stale(_tag(draft), "draft")
        for name, value in fields.model_dump(exclude={"content"}, exclude_unset=True).items():
            setattr(draft, name, value)
        content = fields.content
        if "content" not in fields.model_fields_set:
            content = json.loads(unpacked(find_version(session, draft, draft.version)))
        add_version(session, draft, content)
        return _reply(session, draft)


@blueprint.delete("/drafts/<id>")
@blueprint.output({}, status_code=204)
@blueprint.doc(extensions={"x-conditional": IF_MATCH})
def delete_draft(id: str) -> None:
    """Delete a draft, with all of its versions"""
    with service().database.write() as session:
        draft = find_draft(session, owner(), id, lock=True)
        refuse_stale(_tag(draft), "draft")
        session.delete(draft)


@blueprint.get("/drafts/<id>/versions")
@blueprint.input(PageQuery, location="query", arg_name="query")
@blueprint.output(DraftVersionPage)
def list_versions(id: str, query: PageQuery) -> Any:
    """List the versions of a draft that are kept, newest first

    The first is the present one. A page ends early where the versions are large.
    """
    with service().database.read() as session:
        draft = find_draft(session, owner(), id)
        rows, cursor = page_of_versions(session, draft, query.limit, query.cursor)
        items: list[bytes] = []
        for row in rows:
            if sum(map(len, items)) >= service().settings.max_body_bytes:
                cursor = rows[len(items) - 1].version
                break
            items.append(
                _with_member(VersionSummary.model_validate(row), b"content", unpacked(row))
            )
    rest = Page(next=None if cursor is None else str(cursor))
    return _as_json(_with_member(rest, b"items", b"[%b]" % b",".join(items)))


def _tag(draft: DraftRow) -> str:
    # Not its version, which a draft that is deleted and stored anew would have again.
    return f"{draft.last_save:x}"


def _reply(session: Session, draft: DraftRow) -> Response:
    content = unpacked(find_version(session, draft, draft.version))
    response = _as_json(_with_member(DraftSummary.model_validate(draft), b"content", content))
    response.set_etag(_tag(draft))
    response.cache_control.no_store = True
    return response


def _with_member(others: BaseModel, name: bytes, value: bytes) -> bytes:
    """Spliced, not parsed: content can run to megabytes."""
    return b'%b,"%b":%b}' % (others.model_dump_json().encode()[:-1], name, value)


def _as_json(body: bytes) -> Response:
    return Response(body + b"\n", mimetype="application/json")
