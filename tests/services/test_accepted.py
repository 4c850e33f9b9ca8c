from hypothesis import given, settings
from hypothesis import strategies as st

from rentier.game.accepted import Accepted
from rentier.rules import Bid, Build, End, Roll

PLACES = st.tuples(st.integers(0, 1), st.text("1 ÿþ", min_size=1, max_size=3))
MOVES = st.tuples(st.integers(0, 2**63), st.sampled_from([Roll(), End(), Bid(1), Build(1), Build(3)]))


@settings(derandomize=True)
@given(st.lists(st.tuples(PLACES, MOVES)), st.lists(PLACES))
def test_it_answers_as_a_dict_would_whatever_the_ids_have_in_common(noted, others):
    accepted, model = Accepted(), dict(noted)
    for place, move in noted:
        accepted.note(*place, *move)
    for place in (*model, *others):
        assert accepted.find(*place) == model.get(place)
