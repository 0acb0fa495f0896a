"""`gridwright keys`. These work on the database itself, so they run where the service does."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from gridwright.cli.database import migrated_database
from gridwright.cli.reporting import plain_errors

commands = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)


@commands.command()
def create(
    owner: str,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="It can read, export and play, but change nothing.")
    ] = False,
) -> None:
    """Print a new key for OWNER, once. From the first key on, every request needs one."""
    with plain_errors():
        database = migrated_database()
        from gridwright.store.keys import create_key

        with database.write() as session:
            key = create_key(session, owner, read_only=read_only)
        typer.echo(key)


@commands.command("list")
def list_keys() -> None:
    """List the keys, each with its id and its last four characters."""
    with plain_errors():
        database = migrated_database()
        from gridwright.store.keys import all_keys

        with database.read() as session:
            keys = all_keys(session)
        typer.echo(f"{'ID':24}  {'KEY':10}  {'CREATED':10}  {'ACCESS':9}  OWNER")
        for key in keys:
            access = "revoked" if key.revoked_at else "read-only" if key.read_only else "full"
            created = datetime.fromtimestamp(key.created_at, UTC).date()
            typer.echo(f"{key.id}  gw_...{key.ending}  {created}  {access:9}  {key.owner}")


@commands.command()
def revoke(id: str) -> None:
    """Revoke the key with this ID, at once. The key itself may stand for its id."""
    with plain_errors():
        database = migrated_database()
        from gridwright.store.keys import revoke_key

        with database.write() as session:
            key = revoke_key(session, id)
        typer.echo(f"Revoked {key.owner}'s key {key.id}.", err=True)
