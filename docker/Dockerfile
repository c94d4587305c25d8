# One image for the driver, the master and the workers, so that all have the same Python and code.
#   docker build -f docker/Dockerfile -t wordgauge .

# pyspark 4 runs on Java 17 or 21; bookworm has 17.
FROM python:3.11-slim-bookworm

# Spark's scripts call ps, LightGBM needs OpenMP, and tini passes signals on and reaps workers.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends openjdk-17-jre-headless procps libgomp1 tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home wordgauge \
    && install --directory --owner wordgauge --group wordgauge /data

RUN --mount=type=bind,target=/source /source/docker/install.sh /source /opt/wordgauge

ENV PATH=/opt/wordgauge/bin:$PATH \
    PYSPARK_PYTHON=/opt/wordgauge/bin/python \
    WORDGAUGE_DATA=/data/wordgauge

USER 10001
WORKDIR /data

# Counting the samples proves the image, and leaves the compiled kernels in it.
RUN wordgauge demo --store /tmp/demo && rm -rf /tmp/demo

ENTRYPOINT ["tini", "--"]
CMD ["wordgauge", "--help"]
