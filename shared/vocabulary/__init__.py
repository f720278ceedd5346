"""The words that the tables, files and pages use. CHECK constraints hold the same lists."""

from shared.vocabulary.attendance import *  # noqa: F403
from shared.vocabulary.corrections import *  # noqa: F403
from shared.vocabulary.follow_ups import *  # noqa: F403
from shared.vocabulary.history import *  # noqa: F403
from shared.vocabulary.mail import *  # noqa: F403
from shared.vocabulary.schedules import *  # noqa: F403
from shared.vocabulary.service import *  # noqa: F403
