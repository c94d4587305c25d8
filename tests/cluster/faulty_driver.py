"""``wordgauge``, with a fault: faulty_driver.py FAULT FOLDER ARGUMENT...

Tasks leave a file in FOLDER for each attempt, to show where they ran and that the fault struck.
"""

import os
import signal
import sys
from pathlib import Path

import psutil

from wordgauge.cli.main import main
from wordgauge.counting import stages
from wordgauge.store import publishing

FAULT, NOTES = sys.argv[1], Path(sys.argv[2])
run_stage, run_tasks, write_manifest = (
    stages.Stages._run,
    stages.run_tasks,
    publishing.write_manifest,
)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def dying_between_stages(self, function, *arguments):
    results = run_stage(self, function, *arguments)
    if f"after {function}" == FAULT and "es" in self._settings.lang:
        die()
    if FAULT == "JVM killed" and "en" in self._settings.lang:
        self._context._gateway.proc.kill()
        self._context._gateway.proc.wait()
    return results


def dying_between_manifests(folder, manifest):
    write_manifest(folder, manifest)
    if FAULT == "while publishing" and manifest.lang == "es":
        die()


def with_failing_tasks(context, work, tasks):
    stage = work.args[0].partition(".")[2]

    def attempt(task):
        from pyspark import TaskContext

        import wordgauge

        result, this = work(task), TaskContext.get()
        name = f"{stage}-{this.partitionId()}-{this.attemptNumber()}"
        (NOTES / name).write_text(f"{Path.cwd()}\n{wordgauge.__file__}")
        # In both cases the task has written its files, and Spark never hears of it.
        if FAULT == "tasks run twice" and this.attemptNumber() == 0:
            raise RuntimeError("The result was lost.")
        if FAULT == "executor killed" and name == "route_suffixes-1-0":
            next(parent for parent in psutil.Process().parents() if parent.name() == "java").kill()
            die()
        return result

    return run_tasks(context, attempt, tasks)


stages.Stages._run, stages.run_tasks = dying_between_stages, with_failing_tasks
publishing.write_manifest = dying_between_manifests
sys.exit(main(sys.argv[3:]))
