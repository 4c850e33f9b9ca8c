"""Games and tournaments as stored bytes: the codec, the hash chain, the seal and the dice. Private."""
