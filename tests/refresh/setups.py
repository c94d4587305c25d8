"""What the tests of refreshes and of clusters share."""

import json
import time

import pytest

from refresh.mirror import running_mirror
from wordgauge.refresh.job import refresh
from wordgauge.refresh.settings import refresh_settings
from wordgauge.store import Store
from wordgauge.store.publishing import is_whole


@pytest.fixture
def mirror():
    with running_mirror() as running:
        yield running


class Setup:
    """A settings file that points at the mirror, and its store."""

    def __init__(self, folder, mirror):
        self.folder, self.mirror = folder, mirror
        self.config = folder / "refresh.toml"
        self.write()

    def write(self, tables="[corpora.wikipedia]", **settings):
        usual = {"store": "store", "languages": ["en"], "retries": 3, "retry_wait": 0.01}
        settings = usual | settings | {"mirror": self.mirror.url, "contact": "ops@example.org"}
        lines = [f"{name} = {json.dumps(value)}" for name, value in settings.items()]
        self.folder.mkdir(exist_ok=True)
        self.config.write_text("\n".join([*lines, tables]))

    @property
    def store(self):
        return Store(refresh_settings(self.config).store)

    def run(self, mode="count", **options):
        """The outcomes, in the order of the settings."""
        return refresh(refresh_settings(self.config), mode, quiet=True, **options).corpora

    def states(self, mode="count", **options):
        return [outcome.status for outcome in self.run(mode, **options)]

    def count_of(self, phrase, lang="en", corpus="wikipedia"):
        return self.store.corpus(lang, corpus).lookup([phrase]).count[0]

    def downloaded(self):
        return sorted(file.name for file in self.folder.glob("store/_downloads/*/[!.]*"))


@pytest.fixture
def setup(tmp_path, mirror):
    return Setup(tmp_path, mirror)


def all_counts(store, lang="en", corpus="wikipedia"):
    """Every row of the current snapshot, after checking that it is whole."""
    opened = store.corpus(lang, corpus)
    assert is_whole(store, opened.manifest)
    orders = range(1, opened.manifest.max_order + 1)
    return [row for n in orders for batch in opened.batches(n) for row in batch.to_pylist()]


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result
