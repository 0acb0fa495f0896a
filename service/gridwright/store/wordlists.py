"""Word lists as named things. Their entries are in `shards`, `snapshots` and `revisions`."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Select,
    bindparam,
    exists,
    insert,
    literal,
    select,
)
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session, aliased

from gridwright.engine.words.alphabet import Alphabet, alphabet_for
from gridwright.store.clock import now
from gridwright.store.errors import Conflict, Forbidden, NotFound
from gridwright.store.models import ShardRow, WordListRow
from gridwright.store.paging import newest_first
from gridwright.store.shards import SHARD_COLUMNS, in_revision

EVERYONE = ""
"""The owner of built-in lists: a name that no key can have."""


def alphabet_of(word_list: WordListRow) -> Alphabet:
    return Alphabet(word_list.language, word_list.letters)


def is_unspelt(word_list: WordListRow) -> bool:
    """Whether the list has never held a word, and has the alphabet that it got by default."""
    return word_list.revision == 0 and alphabet_of(word_list) == alphabet_for()


def settle_alphabet(session: Session, list_id: int, alphabet: Alphabet) -> None:
    """Before words of this alphabet go in. Only a list that `is_unspelt` can change to it."""
    word_list = session.get_one(
        WordListRow, list_id, with_for_update={"key_share": True}, populate_existing=True
    )
    if alphabet_of(word_list) != alphabet and not is_unspelt(word_list):
        raise Conflict(
            "mixed_alphabets",
            "Words of another language went into the list meanwhile. Import the file again.",
        )
    word_list.language, word_list.letters = alphabet.language, alphabet.letters
    session.flush()


def find_list(session: Session, owner: str, name: str, *, lock: bool = False) -> WordListRow:
    query = _by_name().with_for_update() if lock else _by_name()
    found = session.scalar(query, {"owner": owner, "name": name})
    if found is None:
        raise NotFound(
            "wordlist_not_found",
            f"There is no word list named {name!r}. Create it with POST /v1/wordlists.",
        )
    return found


def find_own_list(session: Session, owner: str, name: str, *, lock: bool = False) -> WordListRow:
    """A list that `owner` may change."""
    found = find_list(session, owner, name, lock=lock)
    if found.owner == EVERYONE:
        raise Forbidden(
            "wordlist_read_only",
            f"{name!r} is built in and cannot be changed. Name a list of your own before it in "
            f"`wordlists`, or copy it with POST /v1/wordlists/{name}/copy.",
        )
    return found


def page_of_lists(
    session: Session, owner: str, limit: int, cursor: int | None
) -> tuple[list[WordListRow], int | None]:
    query = select(WordListRow).where(_visible_to(owner), WordListRow.name.is_not(None))
    return newest_first(session, query, WordListRow.id, limit, cursor)


def create_list(session: Session, owner: str, name: str, alphabet: Alphabet) -> WordListRow:
    word_list = WordListRow(
        owner=owner, name=name, language=alphabet.language, letters=alphabet.letters
    )
    with _taking_name(session, name):
        session.add(word_list)
    session.refresh(word_list)
    return word_list


def rename_list(session: Session, word_list: WordListRow, name: str) -> None:
    with _taking_name(session, name):
        word_list.name = name


def copy_list(session: Session, source: WordListRow, owner: str, name: str) -> WordListRow:
    copy = create_list(session, owner, name, alphabet_of(source))
    copy.revision, copy.size, copy.next_position = 1, source.size, source.next_position
    shards = select(literal(copy.id), literal(copy.revision), ShardRow.number, *SHARD_COLUMNS)
    session.execute(
        insert(ShardRow).from_select(
            [ShardRow.list_id, ShardRow.added_in, ShardRow.number, *SHARD_COLUMNS],
            shards.where(in_revision(source.id, source.revision)),
        )
    )
    return copy


def delete_list(word_list: WordListRow) -> None:
    """Free the name at once. The sweeper removes the entries when no job reads them."""
    word_list.name = None
    word_list.updated_at = now()


@functools.cache
def _by_name() -> Select[WordListRow]:
    named = WordListRow.name == bindparam("name")
    return select(WordListRow).where(_visible_to(bindparam("owner")), named)


def _visible_to(owner: str | BindParameter[str]) -> ColumnElement[bool]:
    """An owner's own list hides a built-in one of the same name."""
    own = aliased(WordListRow)
    is_hidden = exists().where(own.owner == owner, own.name == WordListRow.name)
    return (WordListRow.owner == owner) | ((WordListRow.owner == EVERYONE) & ~is_hidden)


@contextmanager
def _taking_name(session: Session, name: str) -> Iterator[None]:
    taken = Conflict("name_taken", f"name: there is already a word list named {name!r}.")
    try:
        yield
        session.flush()
    except IntegrityError:
        raise taken from None
