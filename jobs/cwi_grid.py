"""Search the hyperparameters of Kajiwara and Komachi's forests.

    spark-submit jobs/cwi_grid.py --store DIR --out DIR [--tracks German French]
    spark-submit jobs/cwi_grid.py --config conf/cwi-paper.toml

The options are those of ``wordgauge cwi grid``; the plan is in
``wordgauge.complexity.paper.grid``.
"""

import sys

from wordgauge.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["cwi", "grid", *sys.argv[1:]]))
