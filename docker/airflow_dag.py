"""A nightly refresh for Airflow 3. Copy this file into the DAGs folder."""

from datetime import UTC, datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

with DAG(
    "wordgauge_refresh",
    schedule="17 3 * * *",
    start_date=datetime(2026, 1, 1, tzinfo=UTC),
    # A run always takes the newest dumps, so there are no missed runs to make up.
    catchup=False,
    max_active_runs=1,
):
    BashOperator(
        task_id="refresh",
        bash_command="/opt/wordgauge/bin/wordgauge refresh --config /etc/wordgauge/refresh.toml",
        # A second try redoes only what failed.
        retries=2,
        retry_delay=timedelta(minutes=30),
        execution_timeout=timedelta(hours=23),
    )
