"""The spellings by which a column is known."""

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


class Extra(Enum):
    """Columns that are read, but have no say in which row is the header, or in who has entered."""

    CLUB = "club"
    RATING = "rating"
    EMAIL = "e-mail"


_SPELLINGS = {
    Role.NAME: "name, names, full name, player name, player's name, entrant name, participant name, name of player, "
    "first and last name, name and surname, nom, nombre, nome, naam, namn, navn, vardas, имя, фио",
    Role.PLAYER: "player, players, entrant, entrants, participant, participants, competitor, contestant, spieler, "
    "teilnehmer, joueur, jugador, игрок, участник",
    Role.NICKNAME: "nickname, display name, username, handle",
    Role.TEAM: "team name",
    Role.FIRST_NAME: "first name, first, given name, given names, forename, vorname, prénom, voornaam",
    Role.LAST_NAME: "last name, last, surname, family name, nachname, nom de famille, apellido, apellidos, cognome, "
    "achternaam, pavardė, фамилия",
    Role.BOT: "bot, bots, house bot, bot name, bot type, бот",
    Role.ID: "id, player id, entrant id, participant id, member id, user id, student id",
    Role.EMAIL: "email, email address, mail, contact email, player email",
}
_EXTRA_SPELLINGS = {
    Extra.CLUB: "club, clubs, club name, home club, player club, affiliation, school, team, organisation, "
    "organization, verein, klub, klubas, vereniging, клуб",
    Extra.RATING: "rating, ratings, player rating, current rating, elo, elo rating, rtg, wertung, classement, "
    "reitingas, рейтинг",
    Extra.EMAIL: "attendee email, participant email, student email, email adresse, adresse email, courriel, correo, "
    "correo electrónico, el. paštas, почта, электронная почта",
}
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_QUESTION = re.compile(r"^\W*(?:\d+\W+)?(?:(?:what is|what.s|please enter|enter) )?(?:your[ _])?")
_LONGEST_HEADING = 100


def _letters(heading: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", heading) if each.isalnum())


_ROLES = {_letters(spelling): role for role, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
_EXTRAS = {
    _letters(spelling): (extra, rank)
    for extra, spellings in _EXTRA_SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split(", "))
}


def role_of(heading: str) -> Role | None:
    """Case, spaces, punctuation, remarks in brackets and a leading "What is your" make no difference."""
    if len(heading) > _LONGEST_HEADING:
        return None
    plain = _QUESTION.sub("", heading.casefold())
    # Forms head the parts of a name "Name (First)" and "Name (Last)".
    if part := re.fullmatch(r"name\W+(first|last)(?: name)?\W*", plain):
        return _ROLES[part[1]]
    return _ROLES.get(_letters(_ASIDE.sub("", plain))) or _ROLES.get(_letters(plain))


def extra_of(heading: str) -> tuple[Extra, int] | None:
    """With the rank of its spelling, the lower the surer: "club" goes before "school"."""
    plain = _QUESTION.sub("", heading[:_LONGEST_HEADING].casefold())
    return _EXTRAS.get(_letters(_ASIDE.sub("", plain)))
