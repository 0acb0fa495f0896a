"""The `import` kind, made by the imports route."""

from typing import ClassVar, Literal

from gridwright.engine.words.reading import ReadOptions
from gridwright.jobs.requests import JobRequest, QueueName
from gridwright.jobs.results import ImportReport

ImportMode = Literal["merge", "replace"]


class ImportRequest(JobRequest):
    kind: Literal["import"] = "import"
    wordlist: str
    upload: str
    mode: ImportMode
    dry_run: bool
    options: ReadOptions

    result = ImportReport
    queue: ClassVar[QueueName] = "bulk"
    public: ClassVar[bool] = False

    def list_names(self) -> list[str]:
        return [self.wordlist]
