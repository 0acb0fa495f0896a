"""The commands that make puzzles and books, as clients of a running service."""

import json
import zipfile
from pathlib import Path

import puz
import pypdfium2
import pytest
from PIL import Image

from tests.samples import CORNERS_5

EXAMPLES = Path(__file__).parents[2] / "examples"
SQUARE = "cat;60\nore;60\nwed;60\ncow;60\nare;60\nted;40\n"


def rows_of(puzzle):
    return ["".join(row) for row in puzzle["solution"]]


def text_of(path):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_fill_takes_ingrids_flags_and_tells_unfillable_from_bad_input(remote):
    flags = "--wordlist", remote.write("square.dict", SQUARE), "--max-shared-substring", 3
    done = remote.run("fill", "-", *flags, input="cat\n...\n...\n")
    assert done.stdout.startswith("C A T\nO R E\nW E D\n")
    assert "\x1b" not in done.stderr
    failed = remote.json("fill", "-", *flags, "--min-score", 50, input="cat\n...\n...\n", status=3)
    assert failed["error"]["code"] == "unfillable"
    assert failed["error"]["details"]["suggested_min_score"] == 40
    assert "Row 2 has 2 cells" in remote.refusal("fill", "-", input="...\n..\n")


def test_extra_blocks_are_named(remote):
    words = "--wordlist", remote.write("square.dict", SQUARE)
    done = remote.run("fill", "-", *words, "--extra-blocks", 2, input=".w...\n")
    assert "Blocks added: row 1, column 1; row 1, column 5." in done.stderr
    assert "W E D" in done.stdout


def test_a_timeout_has_its_own_status(remote):
    remote.run(*remote.endless_fill(), "--time-limit", 0.2, status=4)


def test_orcas_open_cells_stay_open(remote):
    words = "--wordlist", remote.write("square.dict", SQUARE)
    made = remote.json("fill", "-", *words, input="# Wild\n3 3\nCAT\n...\n..*\n")
    assert rows_of(made["puzzles"][0]) == ["CAT", "ORE", "WE*"]
    remote.run("fill", "-", *words, input="3 3\nZAT\n...\n..*\n", status=3)
    assert remote.json("enumerate", "-", *words, input="...\n" * 3)["job"]["result"]["count"] == 2


def test_several_fills_go_to_numbered_files_in_each_format(remote):
    files = "-o", "a.puz", "-o", "a.PDF", "--solution", "key.pdf", "--paper", "letter"
    made = remote.json("fill", EXAMPLES / "grid.txt", "--count", 2, *files)
    assert made["files"] == ["a-1.puz", "a-1.PDF", "key-1.pdf", "a-2.puz", "a-2.PDF", "key-2.pdf"]
    for number, puzzle in enumerate(made["puzzles"], 1):
        written = puz.read(remote.folder / f"a-{number}.puz")
        assert written.solution == "".join(rows_of(puzzle)).replace("#", ".")
        single = (each["answer"] for each in puzzle["entries"] if each["enumeration"].isdigit())
        answer = max(single, key=len)
        assert answer in text_of(remote.folder / f"key-{number}.pdf")
        assert answer not in text_of(remote.folder / f"a-{number}.PDF")
    assert pypdfium2.PdfDocument(remote.folder / "a-1.PDF")[0].get_size() == (612, 792)


def test_a_puzzle_file_keeps_its_title_and_the_clues_of_words_that_stay(remote, api):
    first = api.puzzle(kind="fill", grid=CORNERS_5, title="Draft", seed=1)
    path = f"/v1/puzzles/{first['id']}"
    (remote.folder / "whole.puz").write_bytes(api.get(f"{path}.puz").content)
    draft = api.get(f"{path}.ipuz").json()
    draft["solution"][0][1:] = [0] * 4
    remote.write("draft.ipuz", json.dumps(draft))
    for arguments in (["draft.ipuz"], ["whole.puz", "--region", "0,0,0,4"]):
        made = remote.json("fill", *arguments)
        assert made["job"]["request"]["region"][-4:] == [[0, 1], [0, 2], [0, 3], [0, 4]]
        (second,) = made["puzzles"]
        assert (second["title"], rows_of(second)[1:]) == ("Draft", rows_of(first)[1:])
        assert "*" not in rows_of(second)[0]
        assert second["entries"][2]["clue"] == first["entries"][2]["clue"]
    anew = remote.run("fill", "whole.puz", "--json")
    assert "filled anew" in anew.stderr
    assert len(json.loads(anew.stdout)["job"]["request"]["region"]) == 25
    whole = (remote.folder / "whole.puz").read_bytes()
    ban = "--exclude", first["entries"][0]["answer"]
    told = remote.run("fill", "whole.puz", *ban, "-o", "whole.puz").stderr
    assert (remote.folder / "whole.puz").read_bytes() != whole
    remote.run("export", told.partition("gridwright export ")[2].split()[0], "-o", "whole.puz")
    assert (remote.folder / "whole.puz").read_bytes() == whole


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("crossword -o a.docx", "use one of .pdf"),
        ("maze -o a.puz", "use one of .pdf"),
        ("crossword -o absent/a.pdf", "No such file or directory"),
        ("crossword -o a.pdf --solution a.pdf", "named twice"),
        ("crossword --view plain", "has the views puzzle, solution"),
        ("crossword --paper a4 -o a.svg", "--paper is for a .pdf"),
        ("crossword --size big", "--size: 'big'"),
        ("crossword --style french", "style: Input should be 'american', 'british', "),
        ("crossword --wordlist absent.dict", "no file absent.dict, and no stored list"),
        ("maze --braid nan", "finite number"),
        ("fill absent.txt", "Cannot read absent.txt"),
    ],
)
def test_bad_input_is_refused_before_any_work(remote, api, arguments, complaint):
    before = api.json("/v1/jobs", limit=1)["items"]
    assert complaint in remote.refusal(*arguments.split())
    assert api.json("/v1/jobs", limit=1)["items"] == before
    assert not list(remote.folder.iterdir())


@pytest.mark.parametrize(
    ("arguments", "fields"),
    [
        (
            "crossword --size 7x5 --theme comet=Tailed --effort first",
            {"size": [7, 5], "theme": [{"word": "comet", "clue": "Tailed"}], "effort": "first"},
        ),
        (
            "maze --width 30 --mask text=O --field scan=random",
            {"width": 30, "scan": "random"},
        ),
        (
            "forage --width 4 --height 4 --piles 2 --home 1,1 --strategies planner",
            {"piles": 2, "home": [1, 1], "strategies": ["planner"]},
        ),
        (
            "web --difficulty 1 --tools scissors=2,fire=1",
            {"tools": {"scissors": 2, "fire": 1, "decoy": 0, "charm": 0}},
        ),
    ],
)
def test_flags_become_the_fields_of_the_same_name(remote, api, arguments, fields):
    made = remote.json(*arguments.split(), "--seed", 3, "-o", "made.svg")
    assert made["job"]["request"].items() >= (fields | {"seed": 3}).items()
    exported = api.get(f"/v1/puzzles/{made['puzzles'][0]['id']}.svg").content
    assert (remote.folder / "made.svg").read_bytes() == exported


def test_a_mask_comes_from_a_file_of_rows_or_a_picture(remote):
    made = remote.json("maze", "--mask", remote.write("l.txt", ".##\r\n...\r\n", "utf-16"))
    assert made["puzzles"][0]["cells"] == 4
    picture = Image.new("L", (40, 40), "white")
    picture.paste(0, (0, 0, 40, 20))
    picture.paste(0, (0, 0, 20, 40))
    picture.save(remote.folder / "l.png")
    made = remote.json("maze", "--mask", "l.png", "--width", 4, "--height", 4)
    assert made["puzzles"][0]["cells"] == 12


def test_a_maze_without_a_text_form_is_drawn_in_dots(remote):
    lines = remote.run("maze", "--tiling", "polar", "--rings", 4, settings={"COLUMNS": "40"}).stdout
    assert max(map(len, lines.splitlines())) in range(36, 41)
    assert all("\u2800" <= character <= "\u28ff" for character in lines.replace("\n", ""))
    assert len(set(lines)) > 20


def test_freeform_reads_a_teachers_file_and_reports_what_it_left_out_on_every_run(remote):
    text = "çiçek;Bahçede açar\r\nistanbul;Şehir\r\nq7x;Yanlış\r\nkedi;Miyavlar\r\nöğ;Ayrı\r\n"
    words = remote.write("kelime.csv", text, "cp1254")
    for _ in range(2):
        done = remote.run("freeform", words, "--language", "tr", "--view", "solution")
        assert "ÇİÇEK: Bahçede açar" in done.stdout
        assert "İSTANBUL: Şehir" in done.stdout
        assert "kelime.csv, line 3, is left out" in done.stderr
        assert "Left out: ÖĞ shares no letter" in done.stderr


def test_a_book_from_a_recipe_is_exported_and_bound_again(remote):
    (remote.folder / "recipes").mkdir()
    remote.write("recipes/space.csv", (EXAMPLES / "space.csv").read_text())
    recipe = remote.write(
        "recipes/book.toml",
        'title = "Old"\nsections = [\n'
        '{title = "Words", puzzle = {kind = "freeform", wordlists = ["space.csv"], pick = 8}},\n'
        '{title = "Mazes", count = 2, puzzle = {kind = "maze"}}]\n',
    )
    files = "-o", "book.pdf", "-o", "all.zip", "--cover", "cover.pdf"
    first = remote.json("book", recipe, "--title", "Newer", *files)["book"]
    assert len(pypdfium2.PdfDocument(remote.folder / "book.pdf")) == first["pages"]
    assert "Newer" in text_of(remote.folder / "cover.pdf")
    assert zipfile.ZipFile(remote.folder / "all.zip").testzip() is None
    remote.run("export", first["id"], "-o", "again.pdf")
    assert (remote.folder / "again.pdf").read_bytes() == (remote.folder / "book.pdf").read_bytes()
    assert "is for a puzzle" in remote.refusal("export", first["id"], "--view", "solution")
    rebound = remote.run("rebind", first["id"], "--replace", 2)
    assert "Preflight, least_pages" in rebound.stderr
    second = remote.json("export", rebound.stderr.split()[1].rstrip(","))["book"]
    is_kept = [old == new for old, new in zip(first["puzzles"], second["puzzles"], strict=True)]
    assert is_kept == [True, False, True]
    remote.run("clues", second["id"], "clues.csv")
    header, row, *_ = (remote.folder / "clues.csv").read_text("utf-8-sig").splitlines()
    _, number, direction, answer, _ = row.split(",", 4)
    remote.write("clues.csv", f"{header}\n1,{number},{direction},{answer},By sheet\n")
    third = remote.json("proof", second["id"], "clues.csv")["book"]
    assert [change["after"] for change in third["changes"]] == ["By sheet"]
    assert "edition 3" in remote.refusal("proof", second["id"], "clues.csv")
    flags = (
        "--clue",
        f"1:{number}{direction[0]}=By flag",
        "--title",
        "2=Two",
        "--design",
        "volume=2",
    )
    told = remote.run("rebind", third["id"], *flags).stderr
    assert all(part in told for part in ("Edition 4", "“By flag”", "“Two”", "volume", "declare"))
    (latest,) = (row for row in remote.run("books").stdout.splitlines() if "Newer" in row)
    assert latest.split("\t")[:3] == [told.split()[1].rstrip(","), "2", "4"]
    assert "edition 4" in remote.refusal("rebind", third["id"], "--only-latest")
    told = remote.run("rebind", third["id"], "--title", "2=Late").stderr
    assert "Edition 5. Changes: 1." in told
    assert "Made from edition 3, without what was changed after that" in told


def test_export_takes_the_id_of_a_puzzle_or_of_its_job(remote, api):
    job = api.run(kind="forage", width=4, height=4, piles=2)
    (puzzle_id,) = job["result"]["puzzles"]
    path = f"/v1/puzzles/{puzzle_id}"
    assert remote.run("export", job["id"]).stdout == api.get(f"{path}.txt").text
    replay = "--format", "svg", "--view", "replay", "--strategy", "planner"
    expected = api.get(f"{path}.svg?view=replay&strategy=planner").text
    assert remote.run("export", puzzle_id, *replay).stdout == expected
    assert "No puzzle, book or job" in remote.refusal("export", "what?#")
