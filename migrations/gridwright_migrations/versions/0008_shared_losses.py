"""How many of a job's lost attempts were lost together with other jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    column = sa.Column("shared_losses", sa.Integer(), server_default="0", nullable=False)
    op.add_column("jobs", column)
