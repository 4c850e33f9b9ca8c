package main

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "rentier/v1"
)

func hash(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}

// decode gives nil for an entry that is missing or unreadable, on which the generated getters are safe.
func decode[T any, M interface {
	*T
	proto.Message
}](l log, n int) M {
	message := M(new(T))
	if n < 0 || n >= len(l.entries) || proto.Unmarshal(l.entries[n], message) != nil {
		return nil
	}
	return message
}

// checkChain passes only a log of at least one record and then a seal by hostKey, which must be wantKey if that is given.
func checkChain(l log, hostKey, wantKey []byte) *fault {
	stream := decode[pb.Link](l, 0).GetStream()
	var previous []byte
	sealed := false
	for n, entry := range l.entries {
		link := decode[pb.Link](l, n)
		switch {
		case sealed:
			return faultAt(n, "chain", "an entry follows the seal")
		case link == nil:
			return faultAt(n, "chain", "the entry cannot be read")
		// The number goes before the hash, or a dropped record would be blamed on the sound one before it.
		case link.Seq != uint64(n):
			return faultAt(n, "chain", "the entry in this place has the number %d", link.Seq)
		case !bytes.Equal(link.PreviousHash, previous):
			if n > 0 && (signed(link, hostKey) || bytes.Equal(decode[pb.Link](l, n+1).GetPreviousHash(), hash(entry))) {
				return faultAt(n-1, "chain", "the entry does not have the hash that the next one holds")
			}
			return faultAt(n, "chain", "the entry holds a wrong hash for the one before")
		case link.Stream != stream:
			return faultAt(n, "chain", "the entry belongs to %.80q", link.Stream)
		}
		if sealed = len(link.Seal) > 0; sealed {
			switch {
			case !signed(link, hostKey) || n == 0:
				return faultAt(n, "seal", "the seal is not a signature by the opening's host key")
			case !bytes.Equal(entry, spell(link)):
				return faultAt(n, "seal", "the seal is not in its one valid spelling")
			case wantKey != nil && !bytes.Equal(hostKey, wantKey):
				return faultAt(n, "seal", "the log is sealed by %x, and not by %x", hostKey, wantKey)
			}
		}
		previous = hash(entry)
	}
	if l.broken == nil && !sealed {
		return faultAt(len(l.entries), "seal", "the log ends without a seal")
	}
	return l.broken
}

func signed(link *pb.Link, key []byte) bool {
	// Verify panics on a key of another length.
	return len(key) == ed25519.PublicKeySize && ed25519.Verify(key, link.PreviousHash, link.Seal)
}

// spell does not use proto.Marshal, which promises no particular encoding.
func spell(seal *pb.Link) []byte {
	b := protowire.AppendString(protowire.AppendTag(nil, 1, protowire.BytesType), seal.Stream)
	b = protowire.AppendVarint(protowire.AppendTag(b, 2, protowire.VarintType), seal.Seq)
	b = protowire.AppendBytes(protowire.AppendTag(b, 3, protowire.BytesType), seal.PreviousHash)
	return protowire.AppendBytes(protowire.AppendTag(b, 4, protowire.BytesType), seal.Seal)
}
