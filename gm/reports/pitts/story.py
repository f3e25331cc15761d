"""A turn's events in order, with each run of steps or of blows gathered into one telling."""

from dataclasses import dataclass

from gm.rules.pitts.events import Event, Happened, Who

_BLOWS = (Happened.HIT, Happened.MISSED)


@dataclass
class Telling:
    events: list[Event]

    @property
    def first(self) -> Event:
        return self.events[0]

    @property
    def last(self) -> Event:
        return self.events[-1]

    @property
    def hits(self) -> list[Event]:
        return [event for event in self.events if event.kind is not Happened.MISSED]

    @property
    def kind(self) -> Happened:
        return self.hits[0].kind if self.hits else Happened.MISSED

    @property
    def amount(self) -> int | None:
        known = [event.amount for event in self.events if event.amount is not None]
        return sum(known) if known else None

    @property
    def rolls(self) -> list[int]:
        return [event.roll for event in self.events if event.roll is not None]

    @property
    def things(self) -> list[str]:
        return list(dict.fromkeys(event.thing for event in self.events if event.thing))

    def goes_on_with(self, event: Event) -> bool:
        last = self.last
        if last.kind in _BLOWS:
            return event.kind in _BLOWS and event.target == last.target and event.at == last.at
        if last.kind is Happened.STEPPED:
            return event.kind is last.kind and event.origin == last.at
        same = (event.kind, event.target, event.at) == (last.kind, last.target, last.at)
        return same and event.kind in (Happened.HEALED, Happened.HACKED)


def story(events: tuple[Event, ...]) -> list[Telling]:
    tellings: list[Telling] = []
    latest: dict[Who | None, Telling] = {}
    for event in events:
        telling = latest.get(event.actor)
        if event.actor and telling and telling.goes_on_with(event):
            telling.events.append(event)
        else:
            tellings.append(Telling([event]))
            latest[event.actor] = tellings[-1]
    return tellings
