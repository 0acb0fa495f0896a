"""Every built-in theme and topic, and a themed book.

python -m benchmarks.themes [--only themes|topics|book] [--topics NAME ...]
"""

import argparse
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

from benchmarks.report import exit_with_verdict, show
from benchmarks.servers import embedded, timed
from benchmarks.variety import book


def themes(api):
    listed = api.json("/v1/themes")["items"]

    def build(theme):
        return api.run(kind="crossword", auto_theme=theme["title"], seed=7)

    with ThreadPoolExecutor(2) as pool:
        jobs = list(pool.map(build, listed))
    for theme, job in zip(listed, jobs, strict=True):
        for remark in [job["error"]["message"]] if job["error"] else job["result"]["warnings"]:
            print(f"  {theme['title']}: {remark}")
    results = [job["result"] for job in jobs if job["result"]]
    patterns = [result["pattern"] for result in results]
    seconds = [result["stats"]["seconds"] for result in results]
    show("Themes that build", len(results), at_least=len(listed))
    show("Median time", statistics.median(seconds), "s", under=2)
    show("Longest time", max(seconds), "s")
    show("Mean blocks", statistics.fmean(each["block_count"] for each in patterns), under=40.01)
    show("Most blocks", max(each["block_count"] for each in patterns), under=45)
    show("Most words", max(each["word_count"] for each in patterns), under=79)
    threes = 100 * max(each["three_letter_share"] for each in patterns)
    show("Most three-letter entries", threes, "%", under=30.01)


def topics(api, names=()):
    listed = api.json("/v1/topics")["items"]
    names = names or [topic["name"] for topic in listed if topic["language"] == "en"]
    counts, repeats, outshone, scores = [], 0, 0, []
    for name, seconds, puzzles in sections_on(names, api):
        entries = [puzzle["entries"] for puzzle in puzzles]
        own = [sum(entry["role"] == "topic" for entry in each) for each in entries]
        clues = Counter(entry["clue"] for each in entries for entry in each)
        longest = [max(each, key=lambda e: (len(e["answer"]), not e["role"])) for each in entries]
        missed = sum(not entry["role"] for entry in longest)
        again = clues.total() - len(clues)
        found = f"{min(own)} to {max(own)}; {missed} outshone; {again} again"
        print(f"  {name}: {found}; {seconds:.0f} s", flush=True)
        counts, repeats, outshone = counts + own, repeats + again, outshone + missed
        scores += [entry["score"] for each in entries for entry in each]
    show("Fewest entries on the topic", min(counts), at_least=12)
    show("Puzzles with fewer than 12", sum(count < 12 for count in counts))
    show("Mean entries on the topic", statistics.fmean(counts))
    show("Puzzles with a longest entry off the topic", outshone, under=1)
    show("Clues that come again", repeats, under=1)
    show("Entries scoring under 40", 100 * statistics.fmean(s < 40 for s in scores), "%")


def sections_on(names, api):
    """Each as it ends. A second service takes up the time that one leaves a core idle."""
    with embedded() as (second, _), ThreadPoolExecutor(2) as pool:
        idle = [api, second]

        def section(name):
            service = idle.pop()
            try:
                return name, *timed(book, service, 25, {"topic": name}, seed=7)
            finally:
                idle.append(service)

        for made in as_completed([pool.submit(section, name) for name in names]):
            yield made.result()


def themed_book(api):
    seconds, puzzles = timed(book, api, 100, {"auto_theme": True}, seed=7)
    show("A themed book of 100", seconds, "s", under=90)
    show("Its distinct titles", len({puzzle["title"] for puzzle in puzzles}), at_least=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["themes", "topics", "book"])
    parser.add_argument("--topics", nargs="+", metavar="NAME", help="Measure only these topics.")
    arguments = parser.parse_args()
    only = "topics" if arguments.topics else arguments.only
    parts = {
        "themes": themes,
        "topics": lambda api: topics(api, arguments.topics),
        "book": themed_book,
    }
    with embedded() as (api, _):
        for part in [parts[only]] if only else parts.values():
            part(api)
    exit_with_verdict()


if __name__ == "__main__":
    main()
