"""What a player is asked and may do, as the JSON that their panel is drawn from."""

from typing import Any

from google.protobuf.json_format import MessageToDict

from rentier.records.codec import command_message
from rentier.reports.story.menu import menu_of
from rentier.rules.commands import Pass, Resign
from rentier.rules.legal import legal_actions
from rentier.rules.state import State
from rentier.rules.wording import MenuItem


def choices_of(state: State, seat: int) -> dict[str, Any]:
    """Bidding and passing go by the prompt, since the log has no bid until the auction closes."""
    actions, (title, text, items) = legal_actions(state, seat), menu_of(state, seat)
    return {
        "title": title,
        "text": text,
        "items": [_item(item) for item in items if item.command != Pass()],
        "partners": actions.partners,
        "tradable": [deed for deed in state.board.deeds if actions.partners and state.rules.is_tradable(state, deed)],
        "may_resign": Resign() in actions.commands,
    }


def _item(item: MenuItem) -> dict[str, Any]:
    """Its command is protobuf's own JSON, since the page sends that back as it is."""
    message = command_message(item.command)
    command = MessageToDict(message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True)
    return item._asdict() | {"command": command, "short": item.short or item.label}
