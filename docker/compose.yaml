# A Spark standalone cluster on one machine, with the store in a volume.
#   docker compose -f docker/compose.yaml up --build --detach
#   WORDGAUGE_CONTACT=you@example.org docker compose -f docker/compose.yaml run --rm refresh
name: wordgauge

x-node: &node
  image: wordgauge
  pull_policy: never
  volumes:
    - data:/data
    - ../conf:/conf:ro

services:
  master:
    <<: *node
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: spark-class org.apache.spark.deploy.master.Master --host master
    # Anyone who reaches a master can run code on it, so only its web page is published, and locally.
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/master/7077"]
      interval: 5s
      retries: 24
    restart: unless-stopped

  worker:
    <<: *node
    command: >-
      spark-class org.apache.spark.deploy.worker.Worker spark://master:7077
      --cores 2 --memory 2g --work-dir /tmp/spark-work
    environment:
      SPARK_WORKER_OPTS: -Dspark.worker.cleanup.enabled=true
    depends_on:
      master:
        condition: service_healthy
    deploy:
      replicas: 2
    restart: unless-stopped

  refresh:
    <<: *node
    profiles: [job]
    # Executors call the driver back, and a one-off container has an address but no name.
    command:
      - bash
      - -c
      - >-
        exec spark-submit --master spark://master:7077 --conf spark.driver.host="$$(hostname -i)"
        "$$(wordgauge path refresh)" --config "/conf/${CONFIG:-quickstart.toml}"
        --store /data/store --downloads /data/downloads
    environment:
      WORDGAUGE_CONTACT: ${WORDGAUGE_CONTACT:-}
    depends_on:
      - worker

volumes:
  data:
