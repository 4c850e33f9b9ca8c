import pytest

from rentier.gateway.encoded_fields import bytes_field
from rentier.v1.play_pb2 import PlayResponse


@pytest.mark.parametrize("size", [0, 1, 127, 128, 16_383, 16_384, 2_097_152])
def test_a_field_is_encoded_as_protobuf_encodes_it(size):
    value = b"x" * size
    assert bytes_field(PlayResponse.RECEIPTS_FIELD_NUMBER, value) == PlayResponse(receipts=[value]).SerializeToString()
