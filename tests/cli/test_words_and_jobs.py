import subprocess

from tests.cli.running import ended
from tests.samples import endless_fill


def names(api):
    return {each["name"] for each in api.json("/v1/wordlists")["items"]}


def test_a_list_is_imported_searched_exported_and_deleted(remote, api):
    words = remote.write("tiere.csv", "Käfer,Krabbelt\nKater,[bold]Schnurrt\nHund,Bellt\n")
    tried = remote.run("words", "import", "tiere", words, "--language", "de", "--dry-run")
    assert "KAEFER\t50\tKrabbelt" in tried.stdout
    assert "tiere" not in names(api)
    assert "3 added" in remote.run("words", "import", "tiere", words, "--language", "de").stderr
    assert "is in de" in remote.refusal("words", "import", "tiere", words, "--language", "tr")
    assert "tiere\tde\t3\t1" in remote.run("words", "list").stdout.splitlines()
    assert remote.run("words", "search", "tiere", "K?T*").stdout == "KATER\t50\t[bold]Schnurrt\n"
    remote.run("words", "export", "tiere", "-o", "out.csv")
    exported = api.get("/v1/wordlists/tiere/export?format=csv").content
    assert (remote.folder / "out.csv").read_bytes() == exported
    remote.run("words", "delete-list", "tiere")
    assert "`gridwright words list`" in remote.refusal("words", "search", "tiere")


def test_a_refused_file_leaves_no_list(remote, api):
    before = names(api)
    assert "Standard input: " in remote.refusal("words", "import", "new", "-", input="%PDF-1.4")
    assert names(api) == before


def test_a_search_follows_the_pages(remote):
    found = remote.json("words", "search", "starter", "--length", 5, "--limit", 1_200)["items"]
    assert len({word["answer"] for word in found}) == 1_200


def test_a_word_file_is_imported_once_and_again_when_it_changes(remote, api):
    def word_from(source):
        made = remote.json("fill", remote.write("row.txt", "..."), "--wordlist", source)
        return made["puzzles"][0]["entries"][0]["answer"]

    def imports():
        return len(api.json("/v1/jobs", kind="import")["items"])

    api.create_list("pets", b"HEN\n")
    api.create_list("pets.txt", b"EWE\n")
    before = imports()
    assert word_from(remote.write("pets.txt", "CAT\n")) == word_from("pets.txt") == "CAT"
    assert imports() == before + 1
    assert word_from(remote.write("pets.txt", "DOG\n")) == "DOG"
    assert len([name for name in names(api) if name.startswith("file.pets.")]) == 1
    assert word_from("pets") == "HEN"
    assert api.get("/v1/wordlists/pets.txt/export").text.split() == ["EWE;50"]


def test_words_from_a_pipe_leave_another_commands_copy_alone(remote, api):
    made = [remote.json("freeform", "-", input=words) for words in ("cat\ntar\n", "dog\ngum\n")]
    copies = {each["job"]["wordlists"][0]["name"] for each in made}
    assert len(copies & names(api)) == 2


def test_a_failed_job_is_shown_and_retried_on_the_mended_list(remote, api):
    api.create_list("short", b"AB\n")
    job = api.run(kind="fill", grid=["..."], wordlists=["short"], title="Mine")
    listed = remote.run("jobs", "list", "--state", "failed", "--limit", 1).stdout.split("\t")
    assert listed[:3] + listed[4:] == [job["id"], "fill", "failed (unfillable)", "Mine\n"]
    assert remote.json("jobs", "list", "--series", "other")["items"] == []
    assert job["error"]["message"] in remote.run("jobs", "show", job["id"]).stdout
    api.upload("short", b"EMU\n")
    assert "E M U" in remote.run("jobs", "retry", job["id"]).stdout


def test_a_job_is_cancelled_by_its_id(remote, api):
    job = api.submit(**endless_fill(api))
    assert remote.json("jobs", "cancel", job["id"])["job"]["state"] == "cancelled"
    assert api.json(f"/v1/jobs/{job['id']}")["state"] == "cancelled"


def test_a_reader_that_leaves_early_gets_a_sentence(remote):
    for settings in ({"PYTHONUNBUFFERED": ""}, {"PYTHONUNBUFFERED": "1"}):
        process = remote.start("words", "export", "starter", "--format", "csv", settings=settings)
        subprocess.run(["head", "-n", "1"], stdin=process.stdout, capture_output=True, check=True)
        process.stdout.close()
        assert ended(process, 141).stderr.count("\n") == 1
