"""The Celery app and its two queues. A message only wakes a worker: the row is the truth."""

import importlib
import logging
import os
import ssl
from collections.abc import Iterable
from typing import Any, NamedTuple

from celery import Celery
from kombu import Queue
from kombu.exceptions import ChannelError

from gridwright.settings import Settings

QUEUE_NAMES = ("interactive", "bulk")
RUN_JOB_TASK = "gridwright.run_job"
WARM_UP_TASK = "gridwright.warm_up"
CHILD_START_SECONDS = 300
_MEMORY_BROKER = "gridwright.jobs.memory_broker:Transport"

logger = logging.getLogger(__name__)


class Message(NamedTuple):
    job_id: str
    queue: str


def make_celery(settings: Settings) -> Any:
    # Celery would put these before what it is told, and they belong to some other program.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    is_tls = (settings.broker_url or "").startswith("rediss:")
    app = Celery("gridwright", include=["gridwright_workers.tasks"], set_as_current=False)
    app.conf.update(
        broker_url=settings.broker_url or "memory://localhost/",
        broker_transport=_MEMORY_BROKER if settings.embedded else None,
        broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if is_tls else False,
        broker_transport_options=_transport_options(settings),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_queues=[Queue(name, routing_key=name) for name in QUEUE_NAMES],
        task_default_queue=QUEUE_NAMES[0],
        task_acks_late=True,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_proc_alive_timeout=CHILD_START_SECONDS,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
    )
    return app


def load_tasks(celery: Any, service: object) -> None:
    """Make this app one that runs the tasks, for `service`."""
    celery.conf.service = service  # Of an app, only its settings reach a spawned process.
    # Celery's own loader would also import from the folder that the command is run in.
    for module in celery.conf.include:
        importlib.import_module(module)


def publish(celery: Any, messages: Iterable[Message]) -> list[str]:
    """Call after the commit. Returns the ids that went out; the sweeper sends the others later."""
    sent = []
    for message in messages:
        try:
            celery.send_task(RUN_JOB_TASK, list(message), queue=message.queue)
        except Exception as error:
            fields = {"job_id": message.job_id}
            logger.warning("The broker is away; the job stays queued: %s", error, extra=fields)
            break
        sent.append(message.job_id)
    return sent


def queue_length(celery: Any, queue: str) -> int | None:
    """How many messages the broker holds, or None if it does not answer."""
    try:
        with celery.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            declared = connection.default_channel.queue_declare(queue, passive=True)
    except ChannelError:  # Redis has no empty lists.
        return 0
    except Exception:
        return None
    return int(declared.message_count)


def _transport_options(settings: Settings) -> dict[str, float]:
    if settings.embedded:
        return {}
    return {
        # Without these three, a frozen Redis blocks a submission for over a minute.
        "max_retries": 0,
        "socket_timeout": 2,
        "socket_connect_timeout": 2,
        "visibility_timeout": 2 * settings.max_time_limit,
    }
