package main

import (
	"bytes"
	"slices"

	pb "rentier/v1"
)

const (
	knownFormat    = 2
	newestRules    = 3
	newestRevision = 1
	minuteMs       = 60_000
)

// checkGame takes the tournament whose file holds the game, or nil.
func checkGame(l log, wantKey []byte, t *tournament) verdict {
	opening := decode[pb.GameRecord](l, 0).GetOpening()
	f := checkChain(l, opening.GetHostKey(), wantKey)
	if f == nil {
		f = checkRecords(l, opening, t)
	}
	return newVerdict(l, opening.GetHostKey(), f, gameHistory)
}

func checkRecords(l log, opening *pb.GameOpening, t *tournament) *fault {
	last := len(l.entries) - 2
	closing := decode[pb.GameRecord](l, last).GetClosing()
	switch {
	case opening.FormatVersion != knownFormat:
		return faultAt(0, "file", "this verifier does not read format %d", opening.FormatVersion)
	case opening.RulesVersion > newestRules:
		return faultAt(0, "file", "rules %d are newer than this verifier", opening.RulesVersion)
	case opening.RulesRevision > newestRevision:
		return faultAt(0, "file", "rules revision %d is newer than this verifier", opening.RulesRevision)
	case closing == nil:
		return faultAt(last, "seal", "the record before the seal has no closing")
	case !bytes.Equal(hash(closing.DiceSecret), opening.DiceCommitment):
		return faultAt(last, "dice", "the secret is not the one that the opening committed to")
	}
	if t != nil {
		if f := t.checkSecret(decode[pb.Link](l, 0).Stream, opening.Table, closing.DiceSecret, last); f != nil {
			return f
		}
	}

	dice, err := newDice(opening, closing.DiceSecret)
	if err != nil {
		return faultAt(0, "dice", "%v", err)
	}
	books := newBooks(opening)
	beganMs, minutes := decode[pb.GameRecord](l, 0).GetTimeMs(), opening.GetOptions().GetMinutes()
	ended, renewed := false, closing.RenewedSecrets
	for n := range last + 1 {
		record := decode[pb.GameRecord](l, n)
		switch {
		case record == nil:
			return faultAt(n, "file", "the entry is not a game's record")
		case record.Opening != nil && n != 0, record.Closing != nil && n != last:
			return faultAt(n, "chain", "an opening or a closing is out of its place")
		case callsTime(record) && !havePassed(minutes, beganMs, record.TimeMs):
			return faultAt(n, "time", "time is called in a game without minutes, or before its %d have passed", minutes)
		}
		for _, event := range record.Events {
			if ended {
				return faultAt(n, "money", "an event follows the end of the game")
			}
			if err := dice.apply(event); err != nil {
				return faultAt(n, "dice", "%v", err)
			}
			if err := books.apply(event); err != nil {
				return faultAt(n, "money", "%v", err)
			}
			ended = event.GetGameEnded() != nil
		}
		if remark := renewalIn(record); remark != nil {
			if len(renewed) == 0 || !bytes.Equal(hash(renewed[0]), remark.DiceCommitment) {
				return faultAt(last, "dice", "a renewed secret is not the one that its restore committed to")
			}
			if t != nil && !t.gives(remark.TimeMs, opening.Table.DiceLabel, renewed[0]) {
				return faultAt(n, "dice", "the renewed secret does not derive from the tournament's")
			}
			dice.renew(renewed[0])
			renewed = renewed[1:]
		}
		if err := books.endRecord(); err != nil {
			return faultAt(n, "money", "%v", err)
		}
		if ended && n != last {
			return faultAt(n, "money", "the game ends before its last record")
		}
	}
	if len(renewed) > 0 {
		return faultAt(last, "dice", "no restore committed to a renewed secret")
	}
	if !ended && closing.HaltReason == "" {
		return faultAt(last, "money", "the game was not halted, and has no result")
	}
	return nil
}

func callsTime(record *pb.GameRecord) bool {
	isCall := func(event *pb.Event) bool { return event.GetTimeCalled() != nil }
	return record.Command.GetTimeUp() != nil || slices.ContainsFunc(record.Events, isCall)
}

// havePassed subtracts without a sign, where any two times are less than 64 bits apart.
func havePassed(minutes uint32, beganMs, nowMs int64) bool {
	return minutes > 0 && nowMs >= beganMs && uint64(nowMs)-uint64(beganMs) >= uint64(minutes)*minuteMs
}
