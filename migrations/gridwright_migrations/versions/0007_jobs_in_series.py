"""The series that a job adds to, so that the next can wait for it."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("series", sa.Text(), nullable=True))
    where = sa.text("series IS NOT NULL")
    op.create_index(
        op.f("ix_jobs_owner_series_state"),
        "jobs",
        ["owner", "series", "state"],
        sqlite_where=where,
        postgresql_where=where,
    )
