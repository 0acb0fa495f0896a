"""The operator's commands. Each imports what it needs when it runs, to keep --help quick."""

from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli.database import migrated_database
from gridwright.cli.keys import commands as keys
from gridwright.cli.reporting import plain_errors
from gridwright.loading import loading

commands = typer.Typer()
commands.add_typer(keys, name="keys")


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="Beyond loopback, keys are needed.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
) -> None:
    """Serve the API and the studio. With no broker set, run the jobs too."""
    with plain_errors():
        with loading():
            from gridwright.hosting.server import run_server

        run_server(host, port)


@commands.command()
def worker(
    concurrency: Annotated[
        int | None, typer.Option(min=1, help="Jobs at a time. By default, one for each core.")
    ] = None,
    queues: Annotated[str, typer.Option(help="Separated by commas.")] = "interactive,bulk",
) -> None:
    """Run jobs from the configured broker."""
    with plain_errors():
        with loading():
            from gridwright.hosting.worker import start_worker

        raise typer.Exit(start_worker(concurrency, queues))


@commands.command()
def migrate() -> None:
    """Bring the database to the current schema."""
    with plain_errors():
        migrated_database()
        typer.echo("The database is up to date.", err=True)


@commands.command()
def backup(file: Path) -> None:
    """Copy the whole database into a new FILE. The service may be running."""
    with plain_errors():
        with loading():
            from gridwright.settings import Settings
            from gridwright.store.backups import write_backup
            from gridwright.store.database import Database

        contents = write_backup(Database(Settings()), file)
        typer.echo(f"{file} holds {contents}.", err=True)


@commands.command()
def restore(file: Path) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from the backup in FILE."""
    with plain_errors():
        database = migrated_database()
        from gridwright.store.backups import restore_backup

        contents = restore_backup(database, file)
        typer.echo(f"Restored {contents}.", err=True)


@commands.command()
def prune(
    days: Annotated[float, typer.Option(min=0, help="Keep the jobs that ended since.")] = 30,
) -> None:
    """Remove the records of old jobs. Their puzzles and books stay."""
    with plain_errors():
        database = migrated_database()
        from gridwright.store.pruning import prune_jobs

        removed = prune_jobs(database, days)
        typer.echo(f"Job records removed: {removed:,}.", err=True)
