"""Build word graphs, samples and predictions from counts. It runs on the driver alone.

    spark-submit jobs/vocabulary.py --lang en --store DIR --out DIR [--answers FILE]
    spark-submit jobs/vocabulary.py --config conf/vocabulary.toml

The options are those of ``wordgauge vocab stage``; the work is in ``wordgauge.vocabulary.stage``.
"""

import sys

from wordgauge.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["vocab", "stage", *sys.argv[1:]]))
