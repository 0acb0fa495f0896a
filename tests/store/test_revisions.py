import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from gridwright.engine.words.alphabet import alphabet_for
from gridwright.engine.words.entry import Entry
from gridwright.jobs import lifecycle
from gridwright.jobs.registry import parse_request
from gridwright.store import cleanup
from gridwright.store.errors import Conflict, NotFound
from gridwright.store.models import ShardRow, UploadRow, WordListRow
from gridwright.store.revisions import PendingRevision
from gridwright.store.snapshots import Snapshot
from gridwright.store.uploads import load_upload
from gridwright.store.wordlists import create_list, delete_list
from tests.samples import random_words

names = map(str, itertools.count())


def new_list(database):
    with database.write() as session:
        return create_list(session, "me", next(names), alphabet_for("es")).id


def draft_of(list_id, changes, **options):
    return PendingRevision(list_id, list(changes), lambda answer, _: changes[answer], **options)


def publish(database, pending, **options):
    with database.write() as session:
        return pending.publish(session, **options)


def stored(database, list_id, revision=None):
    with database.read() as session:
        revision = revision or session.get_one(WordListRow, list_id).revision
        return list(Snapshot.load(session, list_id, revision).entries())


def bare(*answers):
    return {answer: Entry(answer, answer) for answer in answers}


def shard_count(database):
    with database.read() as session:
        return session.scalar(select(func.count(ShardRow.id)))


def clean_up(database, monkeypatch):
    for name in ("REVISION_GRACE_SECONDS", "UNPUBLISHED_SHARD_SECONDS", "UPLOAD_LIFE_SECONDS"):
        monkeypatch.setattr(cleanup, name, -1)
    with database.write() as session:
        cleanup.remove_unused(session)


contents = st.tuples(st.integers(0, 100), st.lists(st.text(max_size=4), max_size=2).map(tuple))
edits = st.dictionaries(st.text("AÑ", min_size=1, max_size=3), st.none() | contents, max_size=6)


@settings(max_examples=25)
@given(st.lists(st.tuples(edits, st.booleans()), max_size=4))
def test_every_revision_reads_like_a_dict_that_had_the_same_edits(database, steps):
    list_id, model, history = new_list(database), {}, {}
    for edit, replace in steps:
        changes = {a: content and Entry(a, a.lower(), *content) for a, content in edit.items()}
        merged = ({} if replace else model) | changes
        model = {answer: entry for answer, entry in merged.items() if entry}
        outcome = publish(database, draft_of(list_id, changes, replace=replace))
        assert outcome["size"] == len(model)
        history[outcome["revision"]] = list(model.values())
    for revision, entries in history.items():
        assert revision == 0 or stored(database, list_id, revision) == entries


def test_a_staged_draft_is_unseen_and_takes_in_edits_made_meanwhile(database):
    list_id, words = new_list(database), random_words(2_000, 6, "ABCDEF")
    large = draft_of(list_id, bare(*words))
    large.stage(database)
    assert stored(database, list_id) == []
    publish(database, draft_of(list_id, bare("MEANWHILE")))
    assert publish(database, large)["size"] == len(words) + 1
    assert [entry.answer for entry in stored(database, list_id)] == [*words, "MEANWHILE"]


def test_no_concurrent_update_is_lost(database):
    list_id = new_list(database)
    publish(database, draft_of(list_id, {"SUM": Entry("SUM", "SUM", 0)}))

    def add_one(_):
        pending = PendingRevision(
            list_id, ["SUM"], lambda _, old: old._replace(score=old.score + 1)
        )
        pending.stage(database)
        publish(database, pending)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_one, range(30)))
    assert stored(database, list_id)[0].score == 30


def test_a_list_cannot_grow_past_the_limit(database):
    list_id = new_list(database)
    publish(database, draft_of(list_id, bare("A", "B")), max_entries=2)
    with pytest.raises(Conflict, match="limit of 2"):
        publish(database, draft_of(list_id, bare("C")), max_entries=2)
    assert len(stored(database, list_id)) == 2


def test_a_pinned_revision_outlasts_edits_and_deletion_until_its_job_ends(database, monkeypatch):
    list_id = new_list(database)
    for score in (1, 2, 3):
        publish(database, draft_of(list_id, {"CAT": Entry("CAT", "CAT", score)}))
    with database.write() as session:
        pins = [{"id": list_id, "name": "mine", "revision": 1}]
        job, _ = lifecycle.create(
            session, "me", parse_request({"kind": "fill", "grid": ["..."]}), pins
        )
        delete_list(session.get_one(WordListRow, list_id))
    with pytest.raises(NotFound):
        publish(database, draft_of(list_id, bare("DOG")))
    clean_up(database, monkeypatch)
    assert stored(database, list_id, revision=1) == [Entry("CAT", "CAT", 1)]
    assert shard_count(database) == 2
    with database.write() as session:
        lifecycle.cancel(session, job)
    clean_up(database, monkeypatch)
    assert shard_count(database) == 0


def test_abandoned_drafts_and_uploads_are_removed(database, monkeypatch):
    abandoned = draft_of(new_list(database), bare("CAT"))
    abandoned.stage(database)
    with database.write() as session:
        session.add(UploadRow(id=(upload := "cat"), owner="me", content=b"cat"))
        cleanup.remove_unused(session)
        assert load_upload(session, "me", upload) == b"cat"
    assert shard_count(database) == 1
    clean_up(database, monkeypatch)
    assert shard_count(database) == 0
    with pytest.raises(Conflict, match="again"):
        publish(database, abandoned)
    with pytest.raises(Conflict, match="Upload it again"), database.read() as session:
        load_upload(session, "me", upload)


def test_a_queued_edition_keeps_its_cover_picture(database, monkeypatch):
    revises = {"book": "first", "order": [0], "cover_upload": "front"}
    request = parse_request({"kind": "book", "sections": [{"puzzles": ["a"]}], "revises": revises})
    with database.write() as session:
        session.add(UploadRow(id="front", owner="me", content=b"picture"))
        lifecycle.create(session, "me", request, [])
    clean_up(database, monkeypatch)
    with database.read() as session:
        assert load_upload(session, "me", "front") == b"picture"
