"""The words that the tables, files and pages use. CHECK constraints hold the same lists."""

from shared.vocabulary.attendance import (
    Approval,
    ChunkState,
    DecidedStatus,
    Direction,
    Doubt,
    Half,
    LeaveStatus,
    PunchSource,
    RowSource,
    Status,
)
from shared.vocabulary.corrections import RequestState
from shared.vocabulary.follow_ups import ApplicationStatus, Cadence, TaskState
from shared.vocabulary.history import Via
from shared.vocabulary.mail import MailKind, MailState
from shared.vocabulary.schedules import Directions, HolidayKind, ScheduleSource
from shared.vocabulary.service import Environment, Job, Outcome
