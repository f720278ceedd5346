"""Whom a note greets and where it goes, from whatever a tracker's contact cell holds. Pure."""
# ruff: noqa: SIM905 (long lists of words read best as text)

import re
from functools import lru_cache
from typing import NamedTuple

_ADDRESS = re.compile(r"(?:mailto:)?(\w[\w.+'%=&~-]*@[\w-]+(?:\.[\w-]+)+)", re.IGNORECASE)
_LINK = re.compile(r"(?:https?://|www\.)\S*|\S+\.[a-z]{2,}/\S*", re.IGNORECASE)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|<.*?>|\+?\d[\d ().-]{5,}")
_APART = re.compile(r"[|;:/\n•·@\N{EN DASH}\N{EM DASH}]| - | (?:at|from|via) ")
_WORD = re.compile(r"[^\W\d_][^\d!-&(-,/:-@\[-`{-~]*")
_LETTERS_AFTER = frozenset("jr sr ii iii phd md mba esq cpa pmp phr sphr cipd shrm-cp".split())
_TITLES = frozenset("mr mrs ms miss mx dr prof".split())
_NOT_A_NAME = frozenset(
    """tbd tba tbc na n none nil no not yes unknown nobody someone anyone pending contact name
    email e-mail mail mailto phone tel mobile call online website web site portal form link url
    linkedin indeed glassdoor naukri workday greenhouse lever referral referred friend direct
    hr human resources recruiter recruiters recruiting recruitment talent acquisition sourcer
    hiring manager team department dept office desk reception staff staffing agency people careers
    career jobs job info admin support apply applied application easy company inc llc ltd gmbh
    corp group head lead director partner founder ceo cto coo vp engineer engineering senior
    technical the a and or of to for with on by see ask check sent emailed called left found
    general various multiple same above sir madam whom noreply no-reply reply yet""".split()
)
_MOST_WORDS = 5


class Contact(NamedTuple):
    name: str  # empty unless it is a person's
    address: str | None

    @classmethod
    def of(cls, cell: str | None, address: str | None = None, company: str = "") -> "Contact":
        """An address in the cell comes first, because the two were written together."""
        if not (cell or address):
            return cls("", None)
        name = person_named(without_address(cell))
        is_company = name.casefold() == company.casefold()
        return cls("" if is_company else name, address_in(cell) or address_in(address))


def address_in(text: str | None) -> str | None:
    found = _ADDRESS.search(_LINK.sub(" ", text or ""))
    return found[1] if found else None


def without_address(text: str | None) -> str:
    return re.sub(r"<\s*>|\(\s*\)", "", _ADDRESS.sub("", text or "")).strip(" \"',;:-")


@lru_cache(maxsize=4096)
def person_named(text: str) -> str:
    """`Ana Ruiz` from `Ruiz, Ana`, `ANA RUIZ (HR)` or `Recruiter: Ana Ruiz`. In doubt, nobody."""
    parts = _APART.split(_ASIDE.sub("|", _LINK.sub("|", text)))
    first, *others = [part for part in parts if part.strip()] or [""]
    is_label = ":" in text and _is_no_name(first)
    return _in_order(others[0] if is_label and others else first)


def _in_order(text: str) -> str:
    first, *rest = [part.strip(" \"'-").split() for part in text.split(",")]
    rest = [words for words in rest if _is_name(words) and _bare(words[0]) not in _LETTERS_AFTER]
    if not _is_name(first) or rest[1:]:
        return ""
    # Two full names are two people, or a name and a job that is not in our list.
    words = rest[0] + first if rest and 1 in (len(first), len(rest[0])) else first
    name = " ".join(words)
    return name.title() if name.islower() or (name.isupper() and len(name) > 2) else name


def _is_name(words: list[str]) -> bool:
    named = [word for word in words if _bare(word) not in _TITLES]
    return (
        0 < len(named) <= _MOST_WORDS
        and all(_WORD.fullmatch(word) and not re.search(r"\.[a-z]{2}", word) for word in words)
        and not _is_no_name(" ".join(word for word in named if not re.fullmatch(r"\w\.", word)))
        and len("".join(named)) > 1
    )


def _is_no_name(text: str) -> bool:
    return not _NOT_A_NAME.isdisjoint(map(_bare, text.split()))


def _bare(word: str) -> str:
    return word.casefold().replace(".", "")
