import os
import random
import re
import time
import tomllib
from pathlib import Path

import pytest
import tomli_w

from rentier.domain.editions.finding import BadEditionError, find_edition, read_edition_text
from rentier.domain.editions.notes import notes_on
from rentier.domain.editions.starter import extending_starter, whole_starter
from rentier.domain.editions.writing import MOST_BYTES, whole_toml
from rentier.errors import InputError
from rentier.records.codec import edition_message, read_edition
from rentier.records.logfile import MOST_ENTRY_BYTES
from rentier.rules import load_edition
from rentier.rules.edition_file import packaged_names, packaged_text
from tests.editions.samples import BAD, CLUB, HARBOUR, saved
from tests.support.fuzzing import garbled, seeds

BEGUN = 'name = "x"\nextends = "classic"\n'


def with_card(keys, parent="classic"):
    return BEGUN.replace("classic", parent) + f'[cards]\nx = {{ deck = "chance", {keys} }}'


def mistakes_in(content, name="club.toml"):
    with pytest.raises(BadEditionError) as caught:
        find_edition(saved(content, name))
    assert str(caught.value).startswith(f"{name}: ")
    return caught.value.mistakes


def test_a_file_changes_only_what_it_names():
    club, london = find_edition(saved(CLUB)).edition, load_edition("london")
    assert (club.start_cash, club.money, club.options) == (900, "£{}", ("double_go=true",))
    assert (club.squares[1].name, club.squares[39].price, club.squares[39].rents[0]) == ("Zoë's Yard", 450, 50)
    assert club.squares[2:39] == london.squares[2:39]
    assert {card.id for card in club.cards} ^ {card.id for card in london.cards} == {"chance:pay-15", "chance:raffle"}
    assert (club.cards[4].text, club.cards[-1].text) == ("Travel on to [bold]Club House.", "You win £75.")


def test_a_packaged_name_comes_before_a_file_of_that_name():
    saved(CLUB, "junior"), saved(CLUB)
    assert find_edition(" JUNIOR").edition == load_edition("junior")
    assert {find_edition(each).edition.name for each in ("./junior", Path("junior"), "club")} == {"club"}
    with pytest.raises(InputError, match=r"no edition 'lundon'; did you mean london\?"):
        find_edition("lundon")
    with pytest.raises(InputError, match=r"lost\.toml: it cannot be read"):
        find_edition("lost.toml")


@pytest.mark.parametrize(
    "content", [CLUB.encode("utf-8-sig"), CLUB.replace("\n", "\r\n").encode("utf-16"), CLUB.replace("\n", "\r")]
)
def test_a_file_is_the_same_however_it_is_saved(content):
    assert find_edition(saved(content)).edition == read_edition_text(CLUB)


def test_a_file_extends_another_from_its_own_folder():
    saved(CLUB, "base/club.toml")
    edition = find_edition(saved("name = 'cup'\nextends = '..\\base\\club.toml'\nsalary = 1", "cup/cup.toml")).edition
    assert (edition.salary, edition.start_cash, edition.options) == (1, 900, ("double_go=true",))


def test_extending_ends():
    saved('name = "b"\nextends = "./a.toml"', "b.toml")
    assert "in a circle" in mistakes_in('name = "a"\nextends = "b.toml"', "a.toml")[0]
    for number in range(1, 12):
        saved(f'name = "n"\nextends = "{number + 1}.toml"', f"{number}.toml")
    assert "at most 10 files" in mistakes_in('name = "a"\nextends = "1.toml"')[0]
    os.mkfifo("pipe.toml")
    assert mistakes_in('name = "a"\nextends = "pipe.toml"') == ["extends: pipe.toml: it is not a plain file"]


def test_a_parents_mistake_is_told_with_its_file():
    text, why = BAD["falling rent"]
    saved(text, "base.toml")
    assert mistakes_in('name = "a"\nextends = "base.toml"') == [f"extends: base.toml: {why}"]


def test_a_strangers_text_reads_no_file():
    with pytest.raises(BadEditionError, match="extends: there is no edition"):
        read_edition_text(f'name = "a"\nextends = "{Path(saved(CLUB)).resolve()}"')


@pytest.mark.parametrize(
    ("content", "why"),
    [
        *BAD.values(),
        ("", "it is empty"),
        (CLUB.encode("cp1252"), "line 6 is not UTF-8"),
        ("name = “club”", "use straight quotes"),
        ("a" + ".a" * 20_000 + " = 1", "nested more than 20 deep"),
        ("#" * (MOST_BYTES + 1), "over the limit of 200 KB"),
        ('extends = "classic"', "name: it is missing"),
        (BEGUN + "salary = true", "salary: it must be a whole number"),
        (BEGUN + "squares = 3", "squares: it must be a list"),
        (BEGUN + "interest_percent = 1_000_000", "interest_percent must be from 0 to 1000"),
        (BEGUN + "double_go = true", "double_go: there is no such key (it belongs under [options])"),
        (BEGUN + "[squares]\nsalary = 5", "squares.salary: it belongs at the top of the file"),
        (BEGUN + "[squares]\n4 = { price = 5 }", 'squares[4].price is not for a square of the kind "tax"'),
        (BEGUN + '[squares]\n4 = "\\u001b[2J"', "squares[4].name must be one line"),
        (BEGUN + '"a\\nb" = 1', "a\\nb: there is no such key"),
        (BEGUN + '[cards]\n"chance:jail" = "Pay {sum}."', "cards[9].text has the blank {sum}"),
        (BEGUN + "[options]\nauction = 'dutch'", 'options.auction: the option auction must be "open" or "sealed"'),
    ],
    ids=lambda value: re.sub(r"\W+", " ", str(value))[-25:],
)
def test_one_mistake_is_told_once_with_its_key_and_reason(content, why):
    [mistake] = mistakes_in(content)
    assert why in mistake


def test_mistakes_of_every_kind_are_told_together():
    text = """
        salery = 1
        jail_fine = "some"
        [squares]
        1 = { price = "dear", rents = [9, 8, 7] }
        3 = { kind = "stret" }
        40 = "Nowhere"
        [cards]
        "chance:advance-5" = { square = 99 }
        [options]
        dealt_deeds = 20
        doubel_go = true
    """
    keys = [re.split("[ :]", each)[0] for each in mistakes_in(BEGUN + text)]
    assert sorted(keys) == [
        "cards[1].square",
        "jail_fine",
        "options.dealt_deeds",
        "options.doubel_go",
        "salery",
        "squares.40",
        "squares[1].price",
        "squares[1].rents",
        "squares[3].kind",
    ]


def wordy(cards):
    card = '{ deck = "chance", effect = "collect", text = "{square}{square}{square}{square}" }'
    return f'{BEGUN}[squares]\n0 = "{"ы" * 200}"\n[cards]\n' + "".join(f"c{n} = {card}\n" for n in range(cards))


def test_an_inherited_card_gives_a_renamed_piece_its_article():
    cards = {card.id: card.text for card in read_edition_text(BEGUN + 'hotel_names = ["inn", "inns"]').cards}
    assert cards["chance:repairs"] == "Your roofs leak: 25 a house and 100 an inn."


def test_an_edition_must_fit_in_a_record_once_its_blanks_are_filled():
    assert MOST_BYTES * 0.9 < edition_message(read_edition_text(wordy(115))).ByteSize() < MOST_ENTRY_BYTES / 4
    [mistake] = mistakes_in(wordy(125))
    assert re.fullmatch(r"written out whole it takes 2\d\d KB, which is over the limit of 200 KB.*", mistake)


@pytest.mark.parametrize("source", ["classic", "moscow", "forest", "millionaire", "club.toml"])
def test_what_is_written_reads_as_the_same_edition(source):
    saved(CLUB)
    found = find_edition(source)
    name, starter = found.edition.name, extending_starter(found.edition.name, found, source)
    for text in (whole_toml(found.edition), whole_starter(name, found), starter):
        assert find_edition(saved(text, "new.toml")).edition == found.edition
    assert "{square}" in whole_starter(name, found)
    tried = find_edition(saved(re.sub(r"(?m)^# (?=\S+ = )", "", starter), "new.toml")).edition
    assert (tried.squares[-1].name, tried.cards[-1].id, tried.options) == ("High Street", "raffle", ("double_go=true",))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (with_card('effect = "advance", square = 33'), 'cards[32]: "x" can lead to another draw, on square 33'),
        (with_card('effect = "advance"'), 'cards[32].square: it is not given, so "x" goes to Go'),
        (with_card('effect = "repairs"'), "cards[32].amount: it is not given"),
        (with_card('effect = "pay", amount = 1'), "cards[32].text: it is not given"),
        (with_card('effect = "pay", amount = 1, square = 3'), "cards[32].square: it does nothing"),
        (BEGUN + '[cards]\n"chance:back-3" = { amount = 5 }', 'cards[8].text: "Retrace your last three steps." was'),
        (BEGUN + '[squares]\n3 = { group = "Brown" }', 'squares[3].group: "Brown" is another group than "brown"'),
        (BEGUN + "start_cash = 90", "host_fine: it is not given, so a director's fine is 50"),
        (BEGUN + "start_cash = 90", "speed_die_cash: it is not given, so the speed die adds 1000"),
        (HARBOUR, "--rules short, timed: it cannot be played by 5 players as it is, because of dealt_deeds"),
        (BEGUN + "[options]\ndealt_deeds = 3", "any preset: it cannot be played by 10 players"),
        (BEGUN + "min_players = 3", "min_players: it is only for lone games"),
        (BEGUN + '[squares]\n1 = "boardwalk"', "squares[1].name: another deed is also called"),
        (BEGUN + '[cards]\nx = { deck = "chanse", effect = "jail_card" }', 'cards: no square draws from the deck "ch'),
        ('name = "classic"\nextends = "classic"\nsalary = 1', "name: an edition that comes with rentier"),
    ],
    ids=range(15),
)
def test_a_note_says_what_may_not_be_meant(text, note):
    found = find_edition(saved(text, "club.toml"))
    assert sum(each.startswith(note) for each in notes_on(found.edition, found.table)) == 1


def test_an_untouched_copy_of_classic_needs_no_note_on_its_cards():
    found = find_edition(saved(whole_toml(load_edition()), "club.toml"))
    assert not [note for note in notes_on(found.edition, found.table) if note.startswith("cards")]


@pytest.mark.parametrize(("effect", "text"), [("back", "5"), ("nearest_station", "5"), ("pay", "50k")])
def test_an_amount_is_written_as_money_only_if_it_is_money(effect, text):
    edition = read_edition_text(with_card(f'effect = "{effect}", amount = 5, text = "{{amount}}"', "electronic"))
    assert edition.cards[-1].text == text


@pytest.mark.parametrize("given", ["club", "./club", "../{folder}/club"])
def test_the_ending_may_be_left_out_of_any_path(given):
    saved(CLUB, "club.toml")
    assert find_edition(given.format(folder=Path.cwd().name)).edition == find_edition("club.toml").edition


def test_a_packaged_edition_needs_no_note_on_its_squares():
    assert not [note for name in packaged_names() for note in notes_on(load_edition(name)) if note.startswith("squ")]


ODD = [0, -1, 1, 2, 999, 10**12, 2**64, 1.5, float("inf"), True, "", "go", "card", "{}", "back", "up_to", [], [[]], {}]


def muddled(table, luck):
    for _ in range(luck.randint(1, 3)):
        holder = table
        while holder:
            key = luck.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if isinstance(holder[key], dict | list) and luck.random() < 0.8:
                holder = holder[key]
                continue
            if luck.random() < 0.2:
                del holder[key]
            else:
                holder[key] = tomllib.loads(tomli_w.dumps({"it": luck.choice(ODD)}))["it"]
            break
    return tomli_w.dumps(table).encode()


@pytest.mark.parametrize("seed", seeds())
def test_a_damaged_file_is_refused_or_can_be_logged_and_sent(seed):
    luck, accepted = random.Random(seed), 0
    for _ in range(400 if seed else 60):
        text = luck.choice([CLUB, HARBOUR, HARBOUR, packaged_text("junior"), packaged_text("millionaire")])
        data = garbled(text.encode(), luck) if luck.random() < 0.3 else muddled(tomllib.loads(text), luck)
        try:
            edition = find_edition(saved(data)).edition
        except BadEditionError:
            continue
        accepted += 1
        assert read_edition(edition_message(edition)) == read_edition_text(whole_toml(edition)) == edition
        assert all(notes_on(edition))
    assert accepted


@pytest.mark.long
@pytest.mark.parametrize(("effect", "decks"), [("back", 1), ("up_to", 1), ("back", 998)])
def test_the_most_tangled_decks_are_checked_quickly(effect, decks):
    table = tomllib.loads(HARBOUR) | {"mechanics": ["outings"]}
    table["squares"] = [{"name": kind, "kind": kind} for kind in ("go", "jail")]
    table["squares"] += [{"name": "?", "kind": "card", "deck": f"d{n % decks}"} for n in range(998)]
    table["cards"] = [
        {"id": f"c{n}", "deck": f"d{n % decks}", "effect": effect, "amount": n % (999 - decks) + 1} for n in range(998)
    ]
    text, began = tomli_w.dumps(table), time.process_time()
    try:
        assert list(notes_on(read_edition_text(text)))
    except BadEditionError as error:
        refusal = str(error)
    else:
        refusal = ""
    assert ("loop for ever" in refusal) == (decks == 1)
    assert time.process_time() - began < 3
