package main

import (
	"crypto/sha256"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "rentier/v1"
)

type digest = [sha256.Size]byte

// A history is as much of a sealed log as it takes to compare it with another.
type history struct {
	tournament string
	seeded     bool
	termsHash  string
	hashes     []digest
	play       map[digest]bool // only if it is seeded
	seated     map[string]bool // nil for a game
}

func newHistory(l log, seeded bool) *history {
	h := &history{seeded: seeded, play: map[digest]bool{}}
	for _, entry := range l.entries[:len(l.entries)-1] {
		h.hashes = append(h.hashes, sha256.Sum256(entry))
	}
	return h
}

func encode(message proto.Message) []byte {
	encoded, _ := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	return encoded
}

func gameHistory(l log) *history {
	opening := decode[pb.GameRecord](l, 0).GetOpening()
	h := newHistory(l, opening.Seeded)
	h.tournament, h.termsHash = opening.GetTable().GetTournamentId(), string(opening.GetTable().GetTermsHash())
	soFar := sha256.New()
	for n := 0; h.seeded && n < len(h.hashes); n++ {
		record := decode[pb.GameRecord](l, n)
		if table := record.GetOpening().GetTable(); table != nil {
			table.TermsHash, table.AfterRestore = nil, false
		}
		soFar.Write(encode(&pb.GameRecord{Opening: record.Opening, Events: record.Events, Closing: record.Closing}))
	}
	h.play[digest(soFar.Sum(nil))] = true
	return h
}

func tournamentHistory(l log) *history {
	first := decode[pb.TournamentRecord](l, 0)
	h := newHistory(l, first.GetOpening().Seeded)
	h.tournament, h.termsHash, h.seated = first.TournamentId, string(h.hashes[0][:]), map[string]bool{}
	for n := range h.hashes {
		record := decode[pb.TournamentRecord](l, n)
		switch fact := record.Fact.(type) {
		case *pb.TournamentRecord_TableDrawn, *pb.TournamentRecord_Restored:
			continue
		case *pb.TournamentRecord_TableSeated:
			h.seated[fact.TableSeated.GameId] = true
			if table := fact.TableSeated.Table; table != nil {
				table.TermsHash, table.AfterRestore = nil, false
			}
		case *pb.TournamentRecord_TableDecided:
			fact.TableDecided.FinalHash = nil
		case *pb.TournamentRecord_Entered:
			fact.Entered.Rating = nil
		case *pb.TournamentRecord_Placed:
			fact.Placed.Rating = nil
		case *pb.TournamentRecord_Act:
			fact.Act.By, fact.Act.RequestId = "", ""
		}
		if h.seeded {
			h.play[sha256.Sum256(encode(&pb.TournamentRecord{Fact: record.Fact}))] = true
		}
	}
	return h
}

// checkForks fails each log that has the id and key of another history.
func checkForks(verdicts []verdict) {
	type name struct{ id, key string }
	type run struct {
		name
		first digest
	}
	var sealed []*verdict
	for n := range verdicts {
		if verdicts[n].OK {
			sealed = append(sealed, &verdicts[n])
		}
	}
	runs, logs, terms, wholes := map[run]*verdict{}, map[name]*verdict{}, map[name]*verdict{}, map[name]*verdict{}
	for _, v := range sealed {
		own := name{v.ID, v.HostKey}
		compare(firstOf(runs, run{own, v.history.hashes[0]}, v), v)
		compare(firstOf(logs, own, v), v)
		if v.history.seated != nil {
			firstOf(wholes, own, v)
			firstOf(terms, own, v)
		}
	}
	for _, v := range sealed {
		h, event := v.history, name{v.history.tournament, v.HostKey}
		if first := firstOf(terms, event, v); first.history.termsHash != h.termsHash && !(h.seeded && first.history.seeded) {
			blame(first, v, 0, 0)
		}
		if whole := wholes[event]; whole != nil && h.seated == nil && !whole.history.seated[v.ID] {
			blame(whole, v, len(whole.history.hashes)-1, 0)
		}
	}
}

func firstOf[K comparable](seen map[K]*verdict, key K, v *verdict) *verdict {
	if seen[key] == nil {
		seen[key] = v
	}
	return seen[key]
}

func compare(one, other *verdict) {
	a, b := one.history, other.history
	if slices.Equal(a.hashes, b.hashes) {
		return
	}
	seq := 0
	for seq < min(len(a.hashes), len(b.hashes)) && a.hashes[seq] == b.hashes[seq] {
		seq++
	}
	if playedTwice := seq == 0 && a.seeded && b.seeded && maps.Equal(a.play, b.play); !playedTwice {
		blame(one, other, seq, seq)
	}
}

func blame(one, other *verdict, seq, otherSeq int) {
	fail := func(v, rival *verdict, seq int) {
		if v.OK {
			v.OK, v.Fault = false, faultAt(seq, "fork", "the key has sealed another history under this id, in %s", rival.File)
		}
	}
	fail(one, other, seq)
	fail(other, one, otherSeq)
}
