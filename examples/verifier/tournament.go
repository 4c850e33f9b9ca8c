package main

import (
	"bufio"
	"bytes"
	"fmt"

	pb "rentier/v1"
)

type tournament struct {
	secrets map[int64][]byte  // the first under 0, and each restore's under its time
	labels  map[string]string // of the games that were seated, by id
	results []*pb.TournamentRecord
}

// checkTournament gives the tournament's verdict and then each game's. If the tournament's own log is at fault it
// vouches for nothing, and each game is checked as if it stood alone.
func checkTournament(r *bufio.Reader, wantKey []byte) []verdict {
	own := readLog(r, tournamentLog)
	opening := decode[pb.TournamentRecord](own, 0).GetOpening()
	var t *tournament
	f := checkChain(own, opening.GetHostKey(), wantKey)
	if f == nil {
		t, f = newTournament(own, opening)
	}
	if t != nil {
		wantKey = opening.HostKey
	}

	var games []verdict
	finalHashes := map[string][]byte{}
	for broken := own.broken; broken == nil; {
		if _, err := r.Peek(1); err != nil {
			break
		}
		l := readLog(r, innerGame)
		broken = l.broken
		if broken == nil && len(l.entries) == 0 {
			// Otherwise a run of zeros would be a verdict for every four bytes.
			broken = faultAt(0, "file", "a log has no entries")
			l.broken = broken
		}
		game := checkGame(l, wantKey, t)
		if _, twice := finalHashes[game.ID]; game.OK && twice {
			game = newVerdict(l, nil, faultAt(0, "file", "the file holds this game twice"), nil)
		}
		finalHashes[game.ID] = decode[pb.Link](l, len(l.entries)-1).GetPreviousHash()
		games = append(games, game)
	}
	if t != nil {
		f = t.checkResults(finalHashes)
	}
	return append([]verdict{newVerdict(own, opening.GetHostKey(), f, tournamentHistory)}, games...)
}

func newTournament(l log, opening *pb.TournamentOpening) (*tournament, *fault) {
	last := len(l.entries) - 2
	closing := decode[pb.TournamentRecord](l, last).GetClosing()
	switch {
	case opening.FormatVersion != knownFormat:
		return nil, faultAt(0, "file", "this verifier does not read format %d", opening.FormatVersion)
	case closing == nil:
		return nil, faultAt(last, "seal", "the record before the seal has no closing")
	case !bytes.Equal(hash(closing.DiceSecret), opening.DiceCommitment):
		return nil, faultAt(last, "dice", "the secret is not the one that the opening committed to")
	}
	t := &tournament{secrets: map[int64][]byte{}, labels: map[string]string{}}
	renewed := closing.RenewedSecrets
	for n := 1; n < last; n++ {
		switch record := decode[pb.TournamentRecord](l, n); {
		case record == nil:
			return nil, faultAt(n, "file", "the entry is not a tournament's record")
		case record.GetOpening() != nil, record.GetClosing() != nil:
			return nil, faultAt(n, "chain", "an opening or a closing is out of its place")
		case record.GetTableSeated() != nil:
			t.labels[record.GetTableSeated().GameId] = record.GetTableSeated().GetTable().GetDiceLabel()
		case len(record.GetTableDecided().GetFinalHash()) > 0:
			t.results = append(t.results, record)
		case len(record.GetRestored().GetDiceCommitment()) > 0:
			if len(renewed) == 0 || !bytes.Equal(hash(renewed[0]), record.GetRestored().DiceCommitment) {
				return nil, faultAt(last, "dice", "a renewed secret is not the one that its restore committed to")
			}
			t.secrets[record.TimeMs], renewed = renewed[0], renewed[1:]
		}
	}
	if len(renewed) > 0 {
		return nil, faultAt(last, "dice", "no restore committed to a renewed secret")
	}
	t.secrets[0] = closing.DiceSecret
	return t, nil
}

func (t *tournament) gives(renewedMs int64, label string, secret []byte) bool {
	own, known := t.secrets[renewedMs]
	return known && bytes.Equal(secret, mac(own, []byte(label)))
}

func (t *tournament) checkSecret(id string, table *pb.TableRef, secret []byte, closingSeq int) *fault {
	seatedAs, seated := t.labels[id]
	if !seated {
		return faultAt(0, "file", "the tournament did not seat this game")
	}
	// A host that was free to choose the label could try labels until it liked the dice.
	label := fmt.Sprintf("game/%d/%d/%d", table.GetRound(), table.GetTable(), table.GetAttempt())
	if table.GetDiceLabel() != label || seatedAs != label {
		return faultAt(0, "dice", "the dice label %.80q is not that of the game's table", table.GetDiceLabel())
	}
	if !t.gives(table.GetRenewedMs(), label, secret) {
		return faultAt(closingSeq, "dice", "the secret does not derive from the tournament's")
	}
	return nil
}

func (t *tournament) checkResults(finalHashes map[string][]byte) *fault {
	for _, record := range t.results {
		result := record.GetTableDecided()
		switch final, present := finalHashes[result.GameId]; {
		case !present:
			return faultAt(int(record.Seq), "file", "the file lacks the game %.80q", result.GameId)
		case !bytes.Equal(final, result.FinalHash):
			return faultAt(int(record.Seq), "chain", "the game %.80q does not end with the hash in its result", result.GameId)
		}
	}
	return nil
}
