"""Every placeholder that each template may use, with the values that checks and previews show."""

from typing import Any

from shared.vocabulary import MailKind

SAMPLES: dict[MailKind, dict[str, Any]] = {
    MailKind.REMINDER: {
        "Employee": {"Id": "E1", "Name": "Asha Rao", "Email": "asha@example.com"},
        "Timer": {
            "Date": "Wednesday 4 March 2026",
            "Started": "09:00",
            "Zone": "Asia/Kolkata",
            "Hours": "10 h 05 min",
        },
        "Link": "https://example.com/api/timer",
    },
    MailKind.DIGEST: {
        "Owner": {"Name": "Kim Lee", "Email": "kim@example.com"},
        "Count": 1,
        "More": 0,
        "Tasks": [
            {
                "Title": "Check in with Acme",
                "Company": "Acme",
                "Role": "Analyst",
                "Due": "Monday 8 June 2026",
                "To": "ana@example.com",
                "Note": "Hello,\n\nI applied for the Analyst role at Acme last week.",
            }
        ],
        "Link": "https://example.com/api/board",
        "UnsubscribeLink": "https://example.com/api/unsubscribe",
    },
    MailKind.NUDGE: {
        "Employee": {"Id": "E1", "Name": "Asha Rao", "Email": "asha@example.com"},
        "Count": 1,
        "Days": [{"Date": "Wednesday 4 March 2026", "Why": "There is no out."}],
        "Link": "https://example.com/console",
    },
    MailKind.QUEUE: {
        "Manager": {"Id": "E7", "Name": "Ravi Menon", "Email": "ravi@example.com"},
        "Count": 3,
        "PendingDays": 2,
        "Requests": 1,
        "Link": "https://example.com/console/queue",
    },
    MailKind.SIGN_IN: {"Name": "Asha Rao", "Minutes": 15, "Link": "https://example.com/console"},
    MailKind.BOARD_LINK: {"Name": "Kim Lee", "Days": 30, "Link": "https://example.com/api/board"},
    MailKind.TIMER_LINK: {
        "Name": "Asha Rao",
        "Date": "Wednesday 4 March 2026",
        "Days": 14,
        "Link": "https://example.com/api/timer",
    },
}
