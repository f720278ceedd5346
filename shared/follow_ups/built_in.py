"""The steps that a site has until it imports its own."""

from shared.follow_ups.cadences import Cadences, Step
from shared.vocabulary import Cadence


def _step(days: int, title: str, body: str, closing: str) -> Step:
    hello = "Hello#{' ' ~ Model.Contact.Name if Model.Contact.Name else ''},"
    signed = "#{',\\n' ~ Model.Owner.Name if Model.Owner.Name else '.'}"
    return Step(days, title, f"{hello}\n\n{body}\n\n{closing}{signed}")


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
