import copy
import heapq
import json
import logging
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import asdict, dataclass, field, replace
from enum import Enum, StrEnum, auto
from operator import itemgetter
from typing import ClassVar, NamedTuple, TypedDict


class State(Enum):
    NEW = auto()
    BUSY = auto()
    DONE = "done"
    FINISHED = "done"

    def is_over(self):
        return self is State.DONE


@dataclass(order=True)
class Job:
    made: ClassVar[int] = 0
    priority: int
    name: str = field(compare=False)
    tags: list[str] = field(default_factory=list, repr=False)
    state: State = State.NEW

    def __post_init__(self):
        Job.made += 1


@dataclass(frozen=True)
class Point:
    x: int
    y: int = 0


class Reading(NamedTuple):
    place: str
    value: float = 0.0


class Options(TypedDict):
    retries: int


print(State.NEW, [State.FINISHED], State(2).name, State["DONE"].is_over(), list(State), f"{State.NEW:>10}", len(State))
jobs = []
for priority, name in [(3, "c"), (1, "a"), (2, "b")]:
    heapq.heappush(jobs, Job(priority, name=name))
print(heapq.heappop(jobs), Job.made, Job(1, "x") == Job(1, "y"), asdict(jobs[0]))
print({Point(1): "one"}[Point(1, 0)], replace(Point(1), y=5), Options(retries=2))

Pair = namedtuple("Pair", "left, right")
pair = Pair(1, right=2)
left, right = pair
print(pair, pair.left, pair[1], pair == (1, 2), pair._replace(left=0), Reading("hall"), Reading("a", 1)._asdict())

queue = deque("abc", maxlen=3)
queue.append("d")
queue.rotate(1)
print(queue, queue.popleft(), queue[0], len(queue), list(queue))
groups = defaultdict(list)
for word in ["ant", "bee", "asp"]:
    groups[word[0]].append(word)
counts = Counter("mississippi")
print(groups, counts, counts["z"], counts.most_common(2), counts.total(), sorted(counts.items(), key=itemgetter(1)))
recent = OrderedDict(a=1, b=2, c=3)
recent.move_to_end("a")
print(recent.popitem(last=False), recent)

data = {"name": "é\n", "sizes": [1, 2.5, None, True], "empty": {}}
clone = copy.deepcopy(data)
clone["sizes"].clear()
print(json.dumps(data), json.dumps(clone, indent=2, sort_keys=True, ensure_ascii=False))
logging.basicConfig(level=logging.INFO, format="%(message)s")
logging.getLogger(__name__).info("only on standard error: %s", data)

for failure in [lambda: State(9), lambda: State["X"], lambda: Job(1), lambda: setattr(Point(1), "x", 2), lambda: {Job(1, "a")}]:
    try:
        failure()
    except Exception as error:
        print(type(error).__name__, error)


class Mode(str, Enum):
    FAST = "fast"


class Level(StrEnum):
    LOW = auto()


class Tag(str):
    def shout(self):
        return self.upper() + "!"


tag = Tag("new")
tag.weight = 2
print(Mode.FAST, f"{Mode.FAST}", Mode("fast") == "fast", Level.LOW, [Level.LOW], {"low": 1}[Level.LOW])
print(tag, [tag], tag.shout(), tag.weight, "<" + tag + ">", isinstance(tag, str), tag in "renew", "-".join([tag, tag]))
