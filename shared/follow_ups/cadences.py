"""Which step an application is owed, and which of its tasks have become pointless. Pure."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from shared.core.clock import days
from shared.core.vocabulary import ApplicationStatus, Cadence

LIVE = (ApplicationStatus.APPLIED, ApplicationStatus.INTERVIEWING)
THANKS = 1  # The last step of an interview that thanks. The later ones chase.


class Step(NamedTuple):
    number: int  # the site's days for it, by which the ledger knows it
    days: int  # as its owner may have chosen them
    title: str
    note: str


Cadences = Mapping[Cadence, Sequence[Step]]  # each in order of days


class Key(NamedTuple):
    owner: str
    id: str


class Application(NamedTuple):
    """With its owner's answers taken into account."""

    owner: str
    id: str
    company: str
    role: str
    applied: date | None = None
    status: ApplicationStatus = ApplicationStatus.APPLIED
    replied: date | None = None
    muted: bool = False
    contact: str | None = None
    contact_email: str | None = None
    timezone: str | None = None
    owner_name: str | None = None
    overruled: str | None = None  # the file's values that edits on the board replaced, as JSON
    interviews: Sequence[date] = ()  # in order

    @property
    def key(self) -> Key:
        return Key(self.owner, self.id)


class WrittenStep(NamedTuple):
    """An entry of an application's ledger."""

    cadence: Cadence
    anchor: date
    step: int


class Owed(NamedTuple):
    cadence: Cadence
    anchor: date
    step: Step

    @property
    def due(self) -> date:
        return self.anchor + days(self.step.days)

    @property
    def entry(self) -> WrittenStep:
        return WrittenStep(self.cadence, self.anchor, self.step.number)


class Reason(StrEnum):
    """Why there is nothing to chase."""

    MUTED = auto()
    STATUS = auto()
    REPLY = auto()
    INTERVIEW = auto()
    NO_DATE = auto()
    NEW_DATE = auto()
    LATER_STEP = auto()


Objection = tuple[Reason, object]  # with what tells one reply, status or interview from the next
ChosenDays = Mapping[str, int | None]  # by `name_of` a step; None leaves the step out


def name_of(cadence: Cadence, step: Step) -> str:
    return f"{cadence}-{step.number}"


def with_own_days(site: Cadences, own: ChosenDays) -> Cadences:
    """A step keeps its number, so choosing other days repeats nothing that was written."""

    def chosen(cadence: Cadence) -> Iterator[Step]:
        for step in site[cadence]:
            if (after := own.get(name_of(cadence, step), step.days)) is not None:
                yield step._replace(days=after)

    return {cadence: sorted(chosen(cadence), key=lambda step: step.days) for cadence in site}


def owed(
    application: Application,
    cadences: Cadences,
    written: Collection[WrittenStep],
    today: date,
    lapse: int,
) -> Owed | None:
    """Only the latest step that is due, so that downtime or a late entry causes no flood."""
    due = [step for step in _steps(application, cadences) if step.due <= today]
    if not due or (today - due[-1].anchor).days > cadences[due[-1].cadence][-1].days + lapse:
        return None
    return due[-1] if _is_wanted(due[-1], application, written) else None


def coming(
    application: Application, cadences: Cadences, written: Collection[WrittenStep], today: date
) -> Owed | None:
    """The next step that will be written, if nothing happens before then."""
    ahead = (step for step in _steps(application, cadences) if step.due > today)
    return next((step for step in ahead if _is_wanted(step, application, written)), None)


def stopped(application: Application) -> Reason | None:
    """Why it gets no follow-ups at all, as things stand."""
    cadence, anchors = _anchors(application)
    first = WrittenStep(cadence, anchors[-1] if anchors else date.min, 0)
    reason = next((reason for reason, _ in objections(first, application)), None)
    return Reason.NO_DATE if reason is Reason.NEW_DATE else reason


def objections(
    step: WrittenStep, application: Application, written: Collection[WrittenStep] = ()
) -> Iterator[Objection]:
    """All that makes this step pointless now. None is stored, so mending a slip brings it back."""
    yield from _ended(application)
    cadence, anchors = _anchors(application)
    replied, met, chases = application.replied, application.interviews, step.step > THANKS
    if step.cadence is Cadence.APPLIED:
        is_met = bool(met) or application.status is ApplicationStatus.INTERVIEWING
        is_answered = replied is not None
    else:  # Every interview has its thank-you, even if they reply that day.
        is_met = chases and any(day > step.anchor for day in met)
        is_answered = bool(replied and (replied, chases) > (step.anchor, False))
    if is_met:
        yield Reason.INTERVIEW, len(met)
    if is_answered:
        yield Reason.REPLY, replied
    if step.cadence is not cadence or step.anchor not in anchors:
        yield Reason.NEW_DATE, None
    later = (each for each in written if each.cadence is cadence and each[1:] > step[1:])
    if any(e.anchor == step.anchor or (e.anchor in anchors and e.step > THANKS) for e in later):
        yield Reason.LATER_STEP, None


def objections_to_imported(due: date, application: Application) -> Iterator[Objection]:
    """An earlier tracker's task may be about anything, so it takes more to overtake it."""
    yield from (each for each in _ended(application) if each[1] is not ApplicationStatus.SAVED)
    if application.replied and application.replied >= due:
        yield Reason.REPLY, application.replied


def _ended(application: Application) -> Iterator[Objection]:
    if application.muted or application.status is ApplicationStatus.MUTED:
        yield Reason.MUTED, None
    if application.status not in (*LIVE, ApplicationStatus.MUTED):
        yield Reason.STATUS, application.status


def _is_wanted(step: Owed, application: Application, written: Collection[WrittenStep]) -> bool:
    return step.entry not in written and not any(objections(step.entry, application, written))


def _anchors(application: Application) -> tuple[Cadence, Sequence[date]]:
    """Its cadence, and the dates that steps count from, which may be still to come."""
    if application.interviews:
        return Cadence.INTERVIEW, application.interviews
    return Cadence.APPLIED, [application.applied] if application.applied else []


def _steps(application: Application, cadences: Cadences) -> list[Owed]:
    cadence, anchors = _anchors(application)
    return [
        Owed(cadence, anchor, step)
        for anchor in anchors
        for step in cadences[cadence]
        if step.days <= (date.max - anchor).days  # Plain SQL can give any date.
    ]


def _step(days: int, title: str, body: str, closing: str) -> Step:
    hello = "Hello#{' ' ~ Model.Contact.Name if Model.Contact.Name else ''},"
    signed = "#{',\\n' ~ Model.Owner.Name if Model.Owner.Name else '.'}"
    return Step(days, days, title, f"{hello}\n\n{body}\n\n{closing}{signed}")


BUILT_IN: Cadences = {
    Cadence.APPLIED: [
        _step(
            7,
            "Check in with #{Model.Company}",
            "I applied for the #{Model.Role} role at #{Model.Company} on #{Model.Date} and wanted "
            "to make sure my application reached you. I'd be glad to send anything else you need.",
            "Thank you",
        ),
        _step(
            14,
            "Ask #{Model.Company} about their timeline",
            "I'm still very interested in the #{Model.Role} role at #{Model.Company}, which I "
            "applied for on #{Model.Date}. Could you tell me when you expect to start interviews?",
            "Thanks for your time",
        ),
        _step(
            21,
            "Send #{Model.Company} a last note",
            "This is my last note about the #{Model.Role} role at #{Model.Company}. If it's still "
            "open, I'd welcome a conversation. If it has been filled, please keep me in mind for "
            "similar work.",
            "All the best",
        ),
    ],
    Cadence.INTERVIEW: [
        _step(
            1,
            "Thank #{Model.Company} for the interview",
            "Thank you for talking with me on #{Model.Date} about the #{Model.Role} role. I "
            "enjoyed hearing about the work at #{Model.Company}, and came away keener to join you.",
            "Thanks again",
        ),
        _step(
            5,
            "Ask #{Model.Company} about next steps",
            "I've been thinking about our conversation on #{Model.Date}, and I'm still keen on the "
            "#{Model.Role} role at #{Model.Company}. Could you tell me what the next steps are?",
            "Thank you",
        ),
        _step(
            10,
            "Ask #{Model.Company} for a decision",
            "Is there any news on the #{Model.Role} role since my interview on #{Model.Date}? I'm "
            "planning my next few weeks, so even a rough date for #{Model.Company}'s decision "
            "would help.",
            "Thanks for keeping me posted",
        ),
    ],
}
