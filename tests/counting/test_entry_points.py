import os
import subprocess
import sys
from pathlib import Path

import pytest

from wordgauge.store import Store

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]
SAMPLE = ["--config", ROOT / "conf" / "count-sample.toml"]


@pytest.mark.slow
def test_spark_submit_is_quiet_and_counts(tmp_path):
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    command = [BIN / "spark-submit", ROOT / "jobs" / "count.py", *SAMPLE, "--store", tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert " INFO " not in done.stdout + done.stderr
    assert "published as snapshot" in done.stdout + done.stderr
    assert Store(tmp_path).corpus("en", "sample").lookup("the river").count[0] == 5


def test_missing_java_says_how_to_get_it(tmp_path):
    command = [BIN / "wordgauge", "count", *SAMPLE, "--store", tmp_path]
    done = subprocess.run(command, env={"PATH": str(BIN)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "apt install" in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.slow
def test_a_cut_off_dump_gets_one_line(tmp_path):
    whole = (ROOT / "lib" / "wordgauge" / "samples" / "enwiki-sample.xml").read_bytes()
    (tmp_path / "dump.xml").write_bytes(whole[:-30])
    command = [BIN / "wordgauge", "count", tmp_path / "dump.xml", *SAMPLE, "--store", tmp_path]
    done = subprocess.run([*command, "--quiet"], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "is cut off" in line
