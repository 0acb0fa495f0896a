"""Generated requests, valid and not, get no 500 and no answer outside the OpenAPI document."""

import os
import subprocess
import sys
from pathlib import Path

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
EXAMPLES = os.environ.get("GRIDWRIGHT_TEST_EXAMPLES", "20")
SEED = os.environ.get("GRIDWRIGHT_TEST_SEED", "1")


def configuration(api):
    """Real ids, so that requests get past the 404. Deletions are left to generated ones."""
    api.create_list("mine", b"CAT;50;Pet\n")
    job = api.run(kind="fill", grid=["..."])
    book = api.run(kind="book", sections=[{"puzzle": {"kind": "maze"}}])["result"]["book"]
    ids = {
        "wordlists": "mine",
        "jobs": job["id"],
        "puzzles": job["result"]["puzzles"][0],
        "books": book,
        "puzzles/.*/board": api.puzzle(kind="maze")["id"],
        r"puzzles/\\{id\\}/play": api.puzzle(kind="web", difficulty=1)["id"],
    }
    return '[parameters]\n"query.wait" = 0\n' + "".join(
        f'[[operations]]\ninclude-path-regex = "^/v1/{path}"\nexclude-method = "DELETE"\n'
        f'parameters = {{ "path.id" = "{thing}", "path.name" = "{thing}" }}\n'
        for path, thing in reversed(ids.items())
    )


def test_no_fault_and_no_answer_outside_the_schema(embedded):
    embedded.environment["GRIDWRIGHT_MAX_TIME_LIMIT"] = "5"
    server = embedded.serve()
    (embedded.folder / "schemathesis.toml").write_text(configuration(embedded.client()))
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{embedded.url}/openapi.json",
    ]
    command += ["--checks", ",".join(CHECKS), "--seed", SEED, "--max-examples", EXAMPLES]
    command += ["--phases", "examples,fuzzing", "--suppress-health-check", "all", "--no-shrink"]
    run = subprocess.run(command, cwd=embedded.folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    statuses = [event.get("status") for event in server.events()]
    assert statuses.count(200) > 100
    assert [event for event in server.events() if event["level"] == "error"] == []
