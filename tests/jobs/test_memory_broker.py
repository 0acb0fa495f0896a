import contextlib
import queue
import threading

from kombu import Queue

from gridwright.jobs.queues import make_celery
from gridwright.settings import Settings


def test_a_waiting_consumer_is_woken_by_a_message_and_by_a_free_slot():
    celery = make_celery(Settings(broker_url=None))
    box, received, wakings = Queue("waking", routing_key="waking"), queue.Queue(), queue.Queue()
    connection = celery.connection_for_read()
    consumer = connection.Consumer([box], on_message=received.put)
    consumer.qos(prefetch_count=1)
    consumer.consume()

    def drain():
        while True:
            wakings.put(None)
            with contextlib.suppress(TimeoutError):
                connection.drain_events(timeout=None)

    def until_asleep():
        for _ in range(20):
            try:
                wakings.get(timeout=0.3)
            except queue.Empty:
                return
        raise AssertionError("It polls.")

    threading.Thread(target=drain, daemon=True).start()
    until_asleep()
    producer = celery.connection_for_write().Producer()
    for body in ("first", "second"):
        producer.publish(body, routing_key="waking")
    first = received.get(timeout=30)
    until_asleep()
    assert (first.decode(), received.qsize()) == ("first", 0)
    first.ack()
    assert received.get(timeout=30).decode() == "second"
