package main

import (
	"bytes"
	"crypto/ed25519"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "rentier/v1"
)

type vector struct {
	File  string
	Fault *fault
}

func read(t testing.TB, name string) []byte {
	data, err := os.ReadFile("../../docs/vectors/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func vectors(t testing.TB) (index []vector) {
	if err := json.Unmarshal(read(t, "index.json"), &index); err != nil || len(index) == 0 {
		t.Fatal("no vectors:", err)
	}
	return index
}

func (f *fault) brief() string {
	if f == nil {
		return "ok"
	}
	return fmt.Sprint(f.Check, " ", f.Seq)
}

func expect(t *testing.T, file []byte, want ...string) {
	t.Helper()
	verdicts := verify(bytes.NewReader(file), nil)
	if !slices.EqualFunc(verdicts, want, func(v verdict, w string) bool { return v.Fault.brief() == w }) {
		t.Errorf("got %v, want %q", verdicts, want)
	}
}

var testKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// sealed chains, seals and frames records as a dishonest host would, so that only the later checks can object.
func sealed[M proto.Message](id string, records []M) (framed, finalHash []byte) {
	frame := func(entry []byte) {
		framed = append(binary.BigEndian.AppendUint32(framed, uint32(len(entry))), entry...)
	}
	for n, record := range records {
		body, _ := proto.Marshal(record)
		// Of a field that comes twice, protobuf keeps the later.
		link, _ := proto.Marshal(&pb.Link{Stream: id, Seq: uint64(n), PreviousHash: finalHash})
		entry := append(body, link...)
		frame(entry)
		finalHash = hash(entry)
	}
	frame(spell(&pb.Link{Stream: id, Seq: uint64(len(records)), PreviousHash: finalHash, Seal: ed25519.Sign(testKey, finalHash)}))
	return framed, finalHash
}

func recordsOf(file []byte) (records []*pb.GameRecord) {
	r := bytes.NewReader(file)
	readMark(r)
	l := readLog(r, loneGame)
	for n := range l.entries {
		if record := decode[pb.GameRecord](l, n); record != nil && len(record.Seal) == 0 {
			if record.Opening != nil {
				record.Opening.HostKey = testKey.Public().(ed25519.PublicKey)
			}
			records = append(records, record)
		}
	}
	return records
}

func gameFile(id string, records []*pb.GameRecord) []byte {
	framed, _ := sealed(id, records)
	return append([]byte(gameMark), framed...)
}

func TestWorkedDiceFigures(t *testing.T) {
	root := make([]byte, 32)
	for i := range root {
		root[i] = byte(i)
	}
	secret := mac(root, []byte("game/1/1/1"))
	mix := mixOf([]*pb.Seat{{PlayerId: "p2", Nonce: []byte("bob")}, {PlayerId: "p10", Nonce: []byte{0, 1}}, {PlayerId: "p1"}})
	values := func(name string, bounds ...int) (values []int) {
		s := newStream(secret, mix, name)
		for _, n := range bounds {
			values = append(values, s.below(n))
		}
		return values
	}
	var throws []string
	for pair := range slices.Chunk(values("seat/0", slices.Repeat([]int{6}, 20)...), 2) {
		throws = append(throws, fmt.Sprintf("%d-%d", pair[0]+1, pair[1]+1))
	}
	block := ""
	for _, word := range values("seat/0", slices.Repeat([]int{wordValues}, 16)...) {
		block += fmt.Sprintf("%04x", word)
	}
	for _, step := range [][2]string{
		{fmt.Sprintf("%x", secret), "1139de596786f27a7e02ae7e41c5401ddfa1edd46dadf3224bf32ccadd05a06e"},
		{fmt.Sprintf("%x", hash(secret)), "0e8347ca9dfe7b92883816751f96ef582c17b4376933ca683621c95bc1ceeab5"},
		{fmt.Sprintf("%x", mix), "5a40337d03e6627e564a8d0ce609bfb9ae4d92e8d98f497437557f945b8a1a3d"},
		{block, "3655c30e83329ac5647cc75cab76326a4ab5b041311b727823368aab74edfb90"},
		{strings.Join(throws, " "), "2-3 5-4 3-1 5-1 4-2 2-1 3-4 6-3 3-2 3-4"},
		{fmt.Sprint(values("seat/0", 40000, 40000, 40000, 40000)), "[13909 33586 39621 25724]"},
		{fmt.Sprint(values("deck/chance", 16, 15, 14, 13)), "[4 12 1 1]"},
		{fmt.Sprint(values("deck/"+deedsDeck, 28, 27, 26, 25)), "[4 18 25 11]"},
	} {
		if step[0] != step[1] {
			t.Errorf("got %s, want %s", step[0], step[1])
		}
	}
}

func TestVectors(t *testing.T) {
	for _, v := range vectors(t) {
		t.Run(v.File, func(t *testing.T) { expect(t, read(t, v.File), v.Fault.brief()) })
	}
}

func TestNonsenseUnderAGoodSeal(t *testing.T) {
	add := func(events ...*pb.Event) func(*pb.GameRecord) {
		return func(first *pb.GameRecord) { first.Events = append(first.Events, events...) }
	}
	// Four of these add up to nothing in 64 bits.
	overflow := func(first *pb.GameRecord) {
		const square, quarter = 1, 1 << 62
		first.Opening.Edition.Squares[square].Mortgage = quarter
		loan := &pb.Paid{Payer: bank, Amount: quarter, Reason: pb.Reason_REASON_MORTGAGE, Square: proto.Uint32(square)}
		add(&pb.Event{Kind: &pb.Event_DeedMoved{DeedMoved: &pb.DeedMoved{Square: square, Giver: bank}}})(first)
		for range 4 {
			add(
				&pb.Event{Kind: &pb.Event_Mortgaged{Mortgaged: &pb.Mortgaged{Square: square}}},
				&pb.Event{Kind: &pb.Event_Paid{Paid: loan}},
				&pb.Event{Kind: &pb.Event_Redeemed{Redeemed: &pb.Redeemed{Square: square}}},
			)(first)
		}
		add(&pb.Event{Kind: &pb.Event_DeedMoved{DeedMoved: &pb.DeedMoved{Square: square, Taker: bank}}})(first)
	}
	for name, c := range map[string]struct {
		change func(first *pb.GameRecord)
		want   string
	}{
		"nothing":        {add(), "ok"},
		"no faces":       {func(r *pb.GameRecord) { r.Opening.Edition.Dice[0] = 0 }, "dice 0"},
		"many faces":     {func(r *pb.GameRecord) { r.Opening.Edition.Dice[0] = wordValues + 1 }, "dice 0"},
		"no edition":     {func(r *pb.GameRecord) { r.Opening.Edition = nil }, "dice 0"},
		"later format":   {func(r *pb.GameRecord) { r.Opening.FormatVersion = knownFormat + 1 }, "file 0"},
		"earlier format": {func(r *pb.GameRecord) { r.Opening.FormatVersion = knownFormat - 1 }, "file 0"},
		"short key":      {func(r *pb.GameRecord) { r.Opening.HostKey = []byte{1} }, "seal 45"},
		"no such seat":   {add(&pb.Event{Kind: &pb.Event_Thrown{Thrown: &pb.Thrown{Seat: 9}}}), "dice 0"},
		"no such card":   {add(&pb.Event{Kind: &pb.Event_CardDrawn{CardDrawn: &pb.CardDrawn{Card: "?"}}}), "dice 0"},
		"overflow":       {overflow, "money 44"},
		"later rules":    {func(r *pb.GameRecord) { r.Opening.RulesVersion = newestRules + 1 }, "file 0"},
		"later revision": {func(r *pb.GameRecord) { r.Opening.RulesRevision = newestRevision + 1 }, "file 0"},
		"no options":     {func(r *pb.GameRecord) { r.Opening.Options = nil }, "money 4"},
		"no speed die":   {add(&pb.Event{Kind: &pb.Event_Thrown{Thrown: &pb.Thrown{Purpose: pb.Purpose_PURPOSE_SPEED}}}), "dice 0"},
		"no minutes":     {add(&pb.Event{Kind: &pb.Event_TimeCalled{TimeCalled: &pb.TimeCalled{}}}), "time 0"},
	} {
		t.Run(name, func(t *testing.T) {
			records := recordsOf(read(t, "short.rlog"))
			c.change(records[0])
			expect(t, gameFile("g", records), c.want)
		})
	}
}

func TestTournament(t *testing.T) {
	key, end := testKey.Public().(ed25519.PublicKey), make([]byte, 4)
	game := func(id, root, label string) (framed, finalHash []byte) {
		secret := mac([]byte(root), []byte(label))
		table := &pb.TableRef{Round: 1, Table: 1, Attempt: 1, DiceLabel: label}
		framed, finalHash = sealed(id, []*pb.GameRecord{
			{Opening: &pb.GameOpening{FormatVersion: knownFormat, HostKey: key, DiceCommitment: hash(secret), Table: table}},
			{Closing: &pb.GameClosing{DiceSecret: secret, HaltReason: "stopped"}},
		})
		return append(framed, end...), finalHash
	}
	file := func(revealed string, finalHash []byte, games ...[]byte) []byte {
		own, _ := sealed("t", []*pb.TournamentRecord{
			{Fact: &pb.TournamentRecord_Opening{Opening: &pb.TournamentOpening{FormatVersion: knownFormat, HostKey: key, DiceCommitment: hash([]byte("root"))}}},
			{Fact: &pb.TournamentRecord_TableSeated{TableSeated: &pb.TableSeated{GameId: "t-1-1", Table: &pb.TableRef{DiceLabel: "game/1/1/1"}}}},
			{Fact: &pb.TournamentRecord_TableDecided{TableDecided: &pb.TableDecided{GameId: "t-1-1", FinalHash: finalHash}}},
			{Fact: &pb.TournamentRecord_Closing{Closing: &pb.TournamentClosing{DiceSecret: []byte(revealed)}}},
		})
		return slices.Concat([]byte(tournamentMark), own, end, slices.Concat(games...))
	}
	good, final := game("t-1-1", "root", "game/1/1/1")
	otherSecret, _ := game("t-1-1", "other", "game/1/1/1")
	otherLabel, _ := game("t-1-1", "root", "lucky")
	stranger, _ := game("u-1-1", "root", "game/1/1/1")

	expect(t, file("root", final, good), "ok", "ok")
	expect(t, file("other", final, good), "dice 3", "ok")
	expect(t, file("root", hash(final), good), "chain 2", "ok")
	expect(t, file("root", final), "file 2")
	expect(t, file("root", nil), "ok")
	expect(t, file("root", nil, otherSecret), "ok", "dice 1")
	expect(t, file("root", nil, otherLabel), "ok", "dice 0")
	expect(t, file("root", final, good, good), "ok", "ok", "file 0")
	expect(t, file("root", final, good, stranger), "ok", "ok", "file 0")
	expect(t, file("root", final, good, end, end), "ok", "ok", "file 0")
	expect(t, file("root", final, good[:len(good)-1]), "ok", "file 3")
}

func TestOutputCarriesNoControls(t *testing.T) {
	const id = "\x1b[2J\u009b\x7f\u202e\n\U000e0001"
	path := t.TempDir() + "/game.rlog"
	if err := os.WriteFile(path, gameFile(id, recordsOf(read(t, "short.rlog"))), 0o600); err != nil {
		t.Fatal(err)
	}
	var text, object, notes bytes.Buffer
	run([]string{path}, &text, &notes)
	run([]string{"-json", path}, &object, &notes)
	for _, line := range []string{text.String(), object.String()} {
		if strings.ContainsAny(strings.TrimSuffix(line, "\n"), "\x1b\u009b\x7f\u202e\n\U000e0001") {
			t.Errorf("printed %q", line)
		}
	}
	var v verdict
	if err := json.Unmarshal(object.Bytes(), &v); err != nil || v.ID != id {
		t.Errorf("the id came back as %q: %v", v.ID, err)
	}
}

func FuzzVerify(f *testing.F) {
	for _, v := range vectors(f) {
		f.Add(read(f, v.File))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		verify(bytes.NewReader(file), nil)
		// Almost any change breaks the chain, so dice and money are reached only by sealing it afresh.
		resealed := gameFile("g", recordsOf(file))
		verify(bytes.NewReader(resealed), nil)
		verify(bytes.NewReader(slices.Concat([]byte(tournamentMark), make([]byte, 4), resealed[len(gameMark):])), nil)
	})
}
