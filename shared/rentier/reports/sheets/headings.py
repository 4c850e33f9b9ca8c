"""The known column headings, in several languages, and the role that each stands for."""

import re
import unicodedata
from enum import Enum


class Role(Enum):
    NAME = "name"
    # Headings that stand for the name only where there is no better one.
    PLAYER = "player"
    NICKNAME = "nickname"
    TEAM = "team"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    BOT = "bot"
    ID = "id"
    EMAIL = "e-mail"
    CLUB = "club"
    RATING = "rating"


NAME_ROLES = (Role.NAME, Role.PLAYER, Role.NICKNAME, Role.TEAM, Role.FIRST_NAME, Role.LAST_NAME)

_PEOPLE = "player entrant participant competitor contestant student pupil attendee member registrant guest child"


def _of_a_person(*patterns: str) -> str:
    return ", ".join(pattern.format(person) for pattern in patterns for person in _PEOPLE.split())


# Surest first.
_SPELLINGS = {
    Role.NAME: "name, names, full name, first and last name, name and surname, nom, nombre, nome, naam, namn, navn, "
    "vardas, имя, фио, " + _of_a_person("{} name", "{}'s name", "{} full name", "name of {}"),
    Role.PLAYER: "spieler, teilnehmer, joueur, jugador, игрок, участник, "
    + "players, entrants, participants, students, pupils, attendees, "
    + _of_a_person("{}"),
    Role.NICKNAME: "nickname, display name, username, handle",
    Role.TEAM: "team name",
    Role.FIRST_NAME: "first name, first, given name, given names, forename, vorname, prénom, voornaam, "
    + _of_a_person("{} first name", "{}'s first name"),
    Role.LAST_NAME: "last name, last, surname, family name, nachname, nom de famille, apellido, apellidos, cognome, "
    "achternaam, pavardė, фамилия, " + _of_a_person("{} last name", "{}'s last name", "{} surname"),
    Role.BOT: "bot, bots, house bot, bot name, bot type, бот",
    Role.ID: _of_a_person("{} id") + ", student number, member number, membership number, user id, id number, id",
    Role.EMAIL: _of_a_person("{} email", "{}'s email", "{} email address")
    + ", email, email address, mail, contact email, email adresse, adresse email, courriel, correo, "
    "correo electrónico, el. paštas, почта, электронная почта",
    Role.CLUB: "club, clubs, club name, home club, player club, affiliation, school, team, organisation, "
    "organization, verein, klub, klubas, vereniging, клуб, institution, university, college, company",
    Role.RATING: "rating, ratings, player rating, current rating, elo, elo rating, rtg, wertung, classement, "
    "reitingas, рейтинг",
}
# A longer heading that has one of these words may be that column, as "Club/City" is, if its cells agree.
_KEY_WORDS = {
    Role.CLUB: {"club", "affiliation", "school", "organisation", "organization", "institution", "university", "verein"},
    Role.RATING: {"rating", "elo", "rtg"},
}
_A_DETAIL = re.compile(
    r"\b(?:id|code|number|no|year|grade|level|date|address|phone|fee|type|role|why|how|previous|change|deviation)\b"
)
_SOMEBODY_ELSE = re.compile(
    r"\b(?:buyer|purchaser|billing|parent|guardian|emergency|teacher|instructor|coach|captain|manager|organi[sz]er|"
    r"partner|referr|friend|contact person)"
)
_NO_PERSON = re.compile(
    r"\b(?:city|town|country|state|address|street|venue|event|ticket|team|group|section|course|class|status|title|"
    r"club|school|comments?|notes?|remarks?)\b"
)
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_QUESTION = re.compile(r"^\W*(?:\d+\W+)?(?:(?:what is|what.s|please enter|enter) )?(?:your[ _])?")
_LONGEST_HEADING = 100


def _letters(heading: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", heading) if each.isalnum())


_KNOWN = {
    _letters(spelling): (role, rank)
    for role, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split(", "))
}


def role_of(heading: str) -> Role | None:
    return known[0] if (known := _look_up(heading)) else None


def rank_of(heading: str) -> int:
    """The lower, the surer: "club" goes before "school", and "student id" before "id"."""
    return known[1] if (known := _look_up(heading)) else len(_KNOWN)


def hints_at(role: Role, heading: str) -> bool:
    words = words_of(heading)
    return not (_KEY_WORDS[role].isdisjoint(words.split()) or _A_DETAIL.search(words) or _SOMEBODY_ELSE.search(words))


def is_somebody_elses(heading: str) -> bool:
    """Such as "Emergency contact" or "Buyer's e-mail"."""
    return bool(_SOMEBODY_ELSE.search(words_of(heading)))


def may_head_names(heading: str) -> bool:
    return not (is_somebody_elses(heading) or _NO_PERSON.search(words_of(heading)))


def heads_ids(heading: str) -> bool:
    """Whether it heads ids of any kind, such as "SIS Login ID" or "github_username"."""
    return not {"id", "identifier", "login", "username"}.isdisjoint(words_of(heading).split())


def is_a_bare_id(heading: str) -> bool:
    """Whether it is just "ID", which does not say of what."""
    return _letters(heading[:_LONGEST_HEADING].casefold()) == "id"


def words_of(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading[:_LONGEST_HEADING].casefold()))


def _look_up(heading: str) -> tuple[Role, int] | None:
    """Case, spaces, punctuation, remarks in brackets and a leading "What is your" make no difference."""
    if len(heading) > _LONGEST_HEADING:
        return None
    plain = _QUESTION.sub("", heading.casefold())
    # Forms head the parts of a name "Name (First)" and "Name (Last)".
    if part := re.fullmatch(r"name\W+(first|last)(?: name)?\W*", plain):
        return _KNOWN[part[1]]
    known = _KNOWN.get(_letters(_IN_BRACKETS.sub("", plain))) or _KNOWN.get(_letters(plain))
    return None if known is None or is_somebody_elses(heading) else known
