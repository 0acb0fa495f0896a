"""An HTTP client with the few steps that most tests and benchmarks repeat."""

import time

import httpx

UNFINISHED = ("queued", "running")


class Client(httpx.Client):
    def __init__(self, base_url="http://localhost", key=None, **options):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        # Plain HTTP on loopback needs no certificates, and loading them takes long.
        options |= {"timeout": 90, "trust_env": False, "verify": False}
        super().__init__(base_url=base_url, headers=headers, **options)

    def json(self, path, **params):
        return body_of(self.get(path, params=params))

    def submit(self, **request):
        return body_of(self.post("/v1/jobs", json=request))

    def finished(self, job, seconds=300):
        deadline = time.monotonic() + seconds
        while job["state"] in UNFINISHED:
            assert time.monotonic() < deadline, job
            job = self.json(f"/v1/jobs/{job['id']}", wait=5)
        return job

    def run(self, **request):
        return self.finished(body_of(self.post("/v1/jobs?wait=30", json=request)))

    def puzzle(self, **request):
        """The first puzzle of a job that must succeed."""
        return self.puzzles_of(self.run(**request))[0]

    def puzzles_of(self, job):
        assert job["state"] == "succeeded", job["error"]
        return [self.json(f"/v1/puzzles/{each}") for each in job["result"]["puzzles"]]

    def upload(self, name, content, **params):
        path = f"/v1/wordlists/{name}/imports"
        return self.finished(body_of(self.post(path, content=content, params=params)))

    def create_list(self, name, content=None, **fields):
        body_of(self.post("/v1/wordlists", json={"name": name, **fields}))
        if content is not None:
            job = self.upload(name, content)
            assert job["state"] == "succeeded", job["error"]

    def until_running(self, job):
        return wait_until(lambda: (now := self.json(f"/v1/jobs/{job['id']}"))["started_at"] and now)


def run_by_hand(service, client, job):
    """Runs a job and its children in this thread, for a service that has no workers."""
    from gridwright_workers.execution import execute

    while job["state"] in UNFINISHED:
        for each in [*client.json("/v1/jobs", parent=job["id"])["items"], job]:
            execute(service, each["id"])
        job = client.json(f"/v1/jobs/{job['id']}")
    return job


def body_of(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response, status, code=None):
    """The `detail` of a response that must be this problem."""
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == status
    assert code in (None, problem["code"]), problem
    return problem["detail"]


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while True:
        asked = time.monotonic()
        if value := condition():
            return value
        assert time.monotonic() < deadline, "gave up waiting"
        # A costly question is asked less often, or it would slow what it waits for.
        time.sleep(min(0.1, 0.02 + 4 * (time.monotonic() - asked)))
