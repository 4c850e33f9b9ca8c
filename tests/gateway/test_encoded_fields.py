import pytest

from rentier.gateway.encoded_fields import bytes_field, unsigned_field
from rentier.v1.play_pb2 import PlayResponse, Prompt


@pytest.mark.parametrize("size", [0, 1, 127, 128, 16_383, 16_384, 2_097_152])
def test_a_field_is_encoded_as_protobuf_encodes_it(size):
    value = b"x" * size
    assert bytes_field(PlayResponse.RECEIPTS_FIELD_NUMBER, value) == PlayResponse(receipts=[value]).SerializeToString()


@pytest.mark.parametrize("left_ms", [0, 127, 128, 2**32 - 1])
def test_a_number_that_is_added_replaces_the_one_before_it(left_ms):
    joined = Prompt(id=3, time_left_ms=9).SerializeToString() + unsigned_field(
        Prompt.TIME_LEFT_MS_FIELD_NUMBER, left_ms
    )
    assert Prompt.FromString(joined) == Prompt(id=3, time_left_ms=left_ms)
