"""Times the real server and the baseline in turns, so that both meet the same machine, and compares medians."""

import argparse
import itertools
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from typing import NamedTuple

from scripts.benchmark import servers, streams
from scripts.benchmark.visitor import Visitor

MEMORY_CEILING, STREAMS_CEILING = 200, 40
STOP_CEILING = 2
_WARM_UP = 5


class Task(NamedTuple):
    name: str
    visitor: Visitor
    perform: Callable[[Visitor], object]
    # In baselines.
    ceiling: float | None = None
    # A slow task runs only in every nth round.
    every: int = 1


def _link(html: str, text: str) -> str:
    links = re.findall(r'<a class="card tile"[^>]* href="([^"]+)">(.*?)</a>', html, flags=re.S)
    return str(next(address for address, content in links if text in content))


def _signed_in(port: int, name: str) -> Visitor:
    visitor = Visitor(port)
    visitor.sign_in(name, servers.PASSWORD)
    return visitor


def _sheet_tasks(game: str, viewer: Visitor, approved: str, builder: Visitor, draft: str, trait: str) -> list[Task]:
    """The edit is the dearest ordinary one: an attribute step, which changes the skills and the checklist."""
    steps = itertools.cycle(("1", "-1"))
    builder.open(draft)

    def step(user: Visitor) -> None:
        if "section-checklist" not in user.act(f"{draft}edit/sheet/", path=trait, step=next(steps)):
            raise RuntimeError("The edit did not bring the changed sections")

    return [
        Task(f"{game} sheet, in play", viewer, lambda user: user.get(approved), 3),
        Task(f"{game} sheet, a draft of 25 rows", builder, lambda user: user.get(draft), 3),
        Task(f"{game} edit of that draft, with its sections", builder, step, 3),
        Task(f"{game} PDF, warm", viewer, lambda user: user.get(f"{approved}sheet.pdf"), 40, every=10),
    ]


def _dacza_tasks(port: int) -> list[Task]:
    ana, bartek, gm = (_signed_in(port, name) for name in ("ana", "bartek", "gm"))
    table = _link(ana.get("/"), "Dacza")
    approved, draft = (_link(ana.get(table), name) for name in ("Żaneta", "Feliks"))
    for number in range(10):
        bartek.act(f"{draft}edit/sheet/", add="skills", name=f"Skill {number}", attributes="zr,pr")
    bartek.act(f"{draft}items/add/", list="\n".join(f"Item {number} - 5" for number in range(7)))
    return [
        *_sheet_tasks("Dacza", ana, approved, bartek, draft, "attributes.pr"),
        Task("Dacza table page, as the GM", gm, lambda user: user.get(table)),
    ]


def _tokusatsu_tasks(port: int) -> list[Task]:
    ana, bartek = (_signed_in(port, name) for name in ("ana", "bartek"))
    table = _link(ana.get("/"), "Tokusatsu")
    approved, draft = (_link(ana.get(table), name) for name in ("Akira", "Caio"))
    bartek.act(f"{draft}status/", move="withdraw")
    for key in ("climbing", "driving", "stealth"):
        bartek.act(f"{draft}edit/sheet/", add="skills", key=key)
    for key in ("dagger", "leather", "small-shield"):
        bartek.act(f"{draft}edit/equipment/", add="equipment", key=key)
    return _sheet_tasks("Tokusatsu", ana, approved, bartek, draft, "attributes.agility")


def _roll_task(port: int) -> Task:
    """In a campaign of its own, whose streams hear nothing else."""
    gm = _signed_in(port, "outsider")
    settings = gm.submit("/campaigns/new/", name="Rolls", system="dacza")
    table, player = settings.removesuffix("settings/"), Visitor(port)
    player.sign_in("Roller", servers.PASSWORD, re.findall(r"/join/\w+/", gm.get(settings))[0])
    player.act(f"{table}characters/new/", start="random")
    sheet = _link(player.get(table), "")
    player.open(sheet)
    listeners = [gm.open_stream(f"{table}stream/") for _ in range(6)]
    # Every fifth round, which keeps it under the limit on one member's rolls.
    return Task(
        "A roll, until six listeners hear of it",
        player,
        lambda user: streams.roll_to_listeners(user, sheet, listeners),
        4,
        every=5,
    )


def _invitation(port: int) -> str:
    gm = _signed_in(port, "gm")
    return str(re.findall(r"/join/\w+/", gm.get(_link(gm.get("/"), "Dacza") + "settings/"))[0])


def _medians(tasks: list[Task], rounds: int) -> list[float]:
    times: list[list[float]] = [[] for _ in tasks]
    for number in range(-_WARM_UP, rounds):
        for task, taken in zip(tasks, times, strict=True):
            if number < 0 or number % task.every == 0:
                task.perform(task.visitor)
                taken += [task.visitor.seconds] * (number >= 0)
    return [statistics.median(taken) for taken in times]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    rounds = parser.parse_args().rounds
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.demo_site(folder) as site,
        servers.baseline(folder) as bare,
    ):
        yardstick = Visitor(bare.port)
        yardstick.get("/sign-in/")
        tasks = [
            Task("Baseline", yardstick, lambda user: user.get("/")),
            *_dacza_tasks(site.port),
            *_tokusatsu_tasks(site.port),
        ]
        tasks.append(_roll_task(site.port))
        medians, memory = _medians(tasks, rounds), site.megabytes()
        crowd = streams.measure_crowd(site, _invitation(site.port))

    print(f"{'':50}{'median':>10}{'× baseline':>12}{'ceiling':>9}")
    misses = int(memory > MEMORY_CEILING)
    for task, median in zip(tasks, medians, strict=True):
        ratio = median / medians[0]
        is_miss = task.ceiling is not None and ratio > task.ceiling
        misses += is_miss
        print(f"{task.name:50}{median * 1000:7.1f} ms{ratio:12.2f}{task.ceiling or '':>9}{'  OVER' * is_miss}")
    print(f"{'Server memory after printing':50}{memory:7.0f} MB{'':12}{MEMORY_CEILING:>9}")
    print(f"{f'{streams.CROWD:,} open streams':50}{crowd.megabytes:7.0f} MB{'':12}{STREAMS_CEILING:>9}")
    print(f"{'Threads that they add':50}{crowd.threads:7}")
    print(f"{'Stopping with them open':50}{crowd.seconds_to_stop:7.1f} s {'':12}{STOP_CEILING:>9}")
    misses += crowd.megabytes > STREAMS_CEILING or crowd.seconds_to_stop > STOP_CEILING
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
