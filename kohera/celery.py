"""The Celery app. A message carries a job's id and nothing else; the job table holds the truth."""

from celery import Celery
from django.conf import settings

from kohera.locks import lock

app = Celery("kohera", broker=settings.BROKER_URL, fixups=[])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,  # the sweep sends again
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)

if settings.BROKER_URL.startswith("sqla"):
    from kombu.transport.sqlalchemy import Transport

    Transport.polling_interval = 0.2  # as an option it would be passed on to SQLAlchemy
    # Processes that start together would each try to create the broker's tables.
    with lock("broker"), app.connection_for_write() as connection:
        connection.default_channel.queue_declare("default")
else:
    app.conf.broker_transport_options = {"socket_connect_timeout": 2}


@app.task(name="run_job")
def run_job(job_id: int) -> None:
    from kohera.jobs.runner import run

    run(job_id)
