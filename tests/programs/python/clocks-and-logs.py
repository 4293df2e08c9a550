import logging
import sys
import time
from datetime import datetime, timedelta

logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(levelname)-8s %(name)s: %(message)s")
log = logging.getLogger("app.worker")
log.debug("hidden")
log.info("%d of %s", 2, "three")
logging.getLogger("app").setLevel("ERROR")
log.warning("hidden too")
logging.warning("from the root")

started = datetime.now()
deadline = time.monotonic() + 1
time.sleep(1)
taken = datetime.now() - started
print(taken.seconds, round(taken.total_seconds()), taken > timedelta(seconds=1), time.monotonic() > deadline)
print(timedelta(minutes=90), timedelta(days=-1, milliseconds=5), datetime.now() < started + timedelta(hours=1))


class Noisy:
    def __str__(self):
        print("formatted")
        return "noisy"


logging.basicConfig(force=True)
logging.error("on standard error: %s", Noisy())
print(list(enumerate("a", start=1)), round(1.25, ndigits=1), "a b c".split(maxsplit=1), int("7", base=8))
