"""Series: list them, and forget one. Jobs that name a series add to it."""

from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel, ConfigDict, Field

from gridwright.api.common import Moment, Page, PageQuery, owner, page, service
from gridwright.store.series import delete_series, find_series, page_of_series

blueprint = APIBlueprint("series", __name__, tag="Series")


class Series(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    name: str
    size: int = Field(description="How many puzzles count as used.")
    created_at: Moment
    updated_at: Moment


class SeriesPage(Page):
    items: list[Series]


@blueprint.get("/series")
@blueprint.input(PageQuery, location="query", arg_name="query")
@blueprint.output(SeriesPage)
def list_series(query: PageQuery) -> Any:
    """List series, newest first"""
    with service().database.read() as session:
        return page(*page_of_series(session, owner(), query.limit, query.cursor))


@blueprint.get("/series/<name>")
@blueprint.output(Series)
def get_series(name: str) -> Series:
    """Get a series

    `GET /v1/puzzles?series=NAME` lists its puzzles.
    """
    with service().database.read() as session:
        return Series.model_validate(find_series(session, owner(), name))


@blueprint.delete("/series/<name>")
@blueprint.output({}, status_code=204)
def delete(name: str) -> None:
    """Forget what a series has used

    Its puzzles and books stay.
    """
    with service().database.write() as session:
        delete_series(find_series(session, owner(), name))
