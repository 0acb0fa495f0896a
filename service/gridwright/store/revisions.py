"""Changing a word list: shards are written unseen, then one small commit makes them a revision."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from gridwright.engine.words.entry import Entry
from gridwright.store.clock import now
from gridwright.store.database import Database
from gridwright.store.errors import Conflict, NotFound
from gridwright.store.models import ShardRow, WordListRow
from gridwright.store.shards import SHARD_COLUMNS, SHARD_COUNT, Record, Shard, shard_number

Change = Callable[[str, Entry | None], Entry | None]
"""From an answer and its stored entry, if any, to the entry to store, if any."""

OUTCOMES = ("added", "updated", "unchanged", "removed")
SHARDS_PER_TRANSACTION = 16
_INSERT_UNSEEN = insert(ShardRow).values(unused_since=now()).returning(ShardRow.id)


class _Rewrite(NamedTuple):
    old_id: int | None
    new_id: int | None
    counts: Counter[str]


class PendingRevision:
    """The next revision of a list, in which `change` is applied to each of the distinct `answers`.

    With `replace`, every other entry goes. Two of one list may be under way at once:
    whichever is published second does again the shards that the first has changed.
    """

    def __init__(
        self, list_id: int, answers: Sequence[str], change: Change, *, replace: bool = False
    ) -> None:
        self._list_id = list_id
        self._answers = answers
        self._change = change
        self._replace = replace
        self._first_position: int | None = None
        self._rewrites: dict[int, _Rewrite] = {}
        self._offsets: dict[int, array[int]] = defaultdict(lambda: array("I"))
        for offset, answer in enumerate(answers):
            self._offsets[shard_number(answer)].append(offset)
        self._numbers = list(range(SHARD_COUNT)) if replace else sorted(self._offsets)

    def preview(self, session: Session) -> dict[str, int]:
        """What publishing would do. Writes nothing."""
        counts: Counter[str] = Counter()
        for number, shard_id in self._outdated(session).items():
            counts += self._rewrite(number, _load_shard(session, shard_id))[1]
        return {outcome: counts[outcome] for outcome in OUTCOMES}

    def stage(
        self, database: Database, on_progress: Callable[[float], None] = lambda _: None
    ) -> None:
        """Do the slow work ahead of `publish`, in transactions that hold nobody up."""
        with database.write() as session:
            self._reserve_positions(self._lock_list(session))
        # The second round takes in what others published during the first.
        for first_round in (True, False):
            with database.read() as session:
                outdated = list(self._outdated(session).items())
            for start in range(0, len(outdated), SHARDS_PER_TRANSACTION):
                on_progress(start / len(outdated) if first_round else 1)
                self._stage_some(database, outdated[start : start + SHARDS_PER_TRANSACTION])

    def publish(self, session: Session, max_entries: int | None = None) -> dict[str, int]:
        """The count of each outcome, with the list's new `size` and `revision`."""
        word_list = self._lock_list(session)
        self._reserve_positions(word_list)
        for number, shard_id in self._outdated(session).items():
            shard, counts = self._rewrite(number, _load_shard(session, shard_id))
            self._save(session, number, shard_id, shard, counts)
        counts = sum((rewrite.counts for rewrite in self._rewrites.values()), Counter())
        size = word_list.size + counts["added"] - counts["removed"]
        if max_entries is not None and size > max(max_entries, word_list.size):
            raise Conflict(
                "limit_exceeded",
                f"The list would hold {size:,} entries, over the limit of {max_entries:,}. "
                "Put the rest in a second list.",
                limit="max_entries",
            )
        if changed := [each for each in self._rewrites.values() if each.new_id != each.old_id]:
            word_list.revision += 1
            word_list.size, word_list.updated_at = size, now()
            _swap_shards(session, changed, word_list.revision)
        totals = {outcome: counts[outcome] for outcome in OUTCOMES}
        return {**totals, "size": size, "revision": word_list.revision}

    def _lock_list(self, session: Session) -> WordListRow:
        word_list = session.get(
            WordListRow, self._list_id, with_for_update={"key_share": True}, populate_existing=True
        )
        if word_list is None or word_list.name is None:
            raise NotFound("wordlist_not_found", "The word list has been deleted meanwhile.")
        return word_list

    def _reserve_positions(self, word_list: WordListRow) -> None:
        if self._first_position is None:
            self._first_position = word_list.next_position
            word_list.next_position += len(self._answers)

    def _outdated(self, session: Session) -> dict[int, int | None]:
        """The newest shards that this one touches and has not yet rewritten, by number."""
        query = select(ShardRow.number, ShardRow.id).where(
            ShardRow.list_id == self._list_id,
            ShardRow.added_in.is_not(None),
            ShardRow.removed_in.is_(None),
        )
        newest = dict(session.execute(query).all())
        return {
            number: newest.get(number)
            for number in self._numbers
            if number not in self._rewrites or self._rewrites[number].old_id != newest.get(number)
        }

    def _stage_some(self, database: Database, outdated: list[tuple[int, int | None]]) -> None:
        with database.read() as session:
            stored = [(*each, _load_shard(session, each[1])) for each in outdated]
        ready = [(number, id_, *self._rewrite(number, shard)) for number, id_, shard in stored]
        with database.write() as session:
            for number, shard_id, shard, counts in ready:
                self._save(session, number, shard_id, shard, counts)

    def _rewrite(self, number: int, shard: Shard) -> tuple[Shard | None, Counter[str]]:
        """The shard after the change, or None if that leaves it as it is."""
        before = shard.records()
        after = {} if self._replace else dict(before)
        outcomes = []
        for offset in self._offsets[number]:
            answer = self._answers[offset]
            record = before.get(answer)
            old = None if record is None else record.entry(answer)
            new = self._change(answer, old)
            if new is None:
                after.pop(answer, None)
                continue
            if record is None or self._replace:
                after[answer] = Record.of(new, (self._first_position or 0) + offset)
            else:
                after[answer] = Record.of(new, record.position)
            outcomes.append("added" if old is None else "unchanged" if new == old else "updated")
        counts = Counter(outcomes)
        counts["removed"] = len(before) + counts["added"] - len(after)
        return None if after == before else Shard.of(after), counts

    def _save(
        self,
        session: Session,
        number: int,
        old_id: int | None,
        shard: Shard | None,
        counts: Counter[str],
    ) -> None:
        new_id = old_id
        if shard is not None:
            row = {"list_id": self._list_id, "number": number, **shard.columns()}
            new_id = session.connection().scalar(_INSERT_UNSEEN, row)
        self._rewrites[number] = _Rewrite(old_id, new_id, counts)


def _load_shard(session: Session, shard_id: int | None) -> Shard:
    if shard_id is None:
        return Shard()
    return Shard(*session.execute(select(*SHARD_COLUMNS).where(ShardRow.id == shard_id)).one())


def _swap_shards(session: Session, changed: list[_Rewrite], revision: int) -> None:
    session.execute(
        update(ShardRow)
        .where(ShardRow.id.in_([each.old_id for each in changed if each.old_id]))
        .values(removed_in=revision, unused_since=now())
    )
    published = session.scalars(
        update(ShardRow)
        .where(ShardRow.id.in_([each.new_id for each in changed]))
        .values(added_in=revision, unused_since=None)
        .returning(ShardRow.id)
    ).all()
    if len(published) != len(changed):
        raise Conflict("draft_expired", "The change stood unfinished for too long. Send it again.")
