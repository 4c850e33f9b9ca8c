package main

import (
	"container/list"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	pb "rentier/v1"
)

const (
	wordValues    = 1 << 16
	speedDieFaces = 6
	unitFaces     = 4
	deedsDeck     = "*deeds"
)

func mac(key, message []byte) []byte {
	h := hmac.New(sha256.New, key)
	h.Write(message)
	return h.Sum(nil)
}

func mixOf(seats []*pb.Seat) []byte {
	byID := func(a, b *pb.Seat) int { return strings.Compare(a.PlayerId, b.PlayerId) }
	var nonces []byte
	for _, seat := range slices.SortedStableFunc(slices.Values(seats), byID) {
		nonces = binary.BigEndian.AppendUint32(nonces, uint32(len(seat.Nonce)))
		nonces = append(nonces, seat.Nonce...)
	}
	return hash(nonces)
}

type stream struct {
	secret, prefix, unread []byte
	blocks                 uint64
}

func newStream(secret, mix []byte, name string) *stream {
	return &stream{secret: secret, prefix: slices.Concat(mix, []byte(name))}
}

// below needs n from 1 to wordValues: above that, every word would be discarded.
func (s *stream) below(n int) int {
	for {
		if len(s.unread) == 0 {
			s.unread = mac(s.secret, binary.BigEndian.AppendUint64(s.prefix, s.blocks))
			s.blocks++
		}
		word := int(binary.BigEndian.Uint16(s.unread))
		s.unread = s.unread[2:]
		if word < wordValues-wordValues%n {
			return word % n
		}
	}
}

type deck struct {
	*stream
	undrawn []*card
	queue   list.List
}

type card struct {
	id     string
	deck   *deck
	queued *list.Element
	held   bool
}

type dice struct {
	faces    []uint32
	speedDie bool
	seats    []*stream
	cards    map[string]*card
	dealer   *stream
	undealt  []uint32
}

func newDice(opening *pb.GameOpening, secret []byte) (*dice, error) {
	d := &dice{faces: opening.GetEdition().GetDice(), cards: map[string]*card{}}
	d.speedDie = opening.GetOptions().GetSpeedDie()
	for _, faces := range d.faces {
		if faces < 1 || faces > wordValues {
			return nil, fmt.Errorf("a die of %d faces cannot be thrown", faces)
		}
	}
	mix := mixOf(opening.Seats)
	for n := range opening.Seats {
		d.seats = append(d.seats, newStream(secret, mix, fmt.Sprintf("seat/%d", n)))
	}
	for n, square := range opening.GetEdition().GetSquares() {
		switch square.Kind {
		case pb.SquareKind_SQUARE_KIND_STREET, pb.SquareKind_SQUARE_KIND_STATION, pb.SquareKind_SQUARE_KIND_UTILITY:
			d.undealt = append(d.undealt, uint32(n))
		}
	}
	d.dealer = newStream(secret, mix, "deck/"+deedsDeck)
	decks := map[string]*deck{deedsDeck: {stream: d.dealer}}
	for _, c := range opening.GetEdition().GetCards() {
		if decks[c.Deck] == nil {
			decks[c.Deck] = &deck{stream: newStream(secret, mix, "deck/"+c.Deck)}
		}
		home := decks[c.Deck]
		if d.cards[c.Id] != nil {
			return nil, fmt.Errorf("the edition has the card %.80q twice", c.Id)
		}
		if len(home.undrawn) == wordValues {
			return nil, fmt.Errorf("the deck %.80q is too large to draw from", c.Deck)
		}
		d.cards[c.Id] = &card{id: c.Id, deck: home}
		home.undrawn = append(home.undrawn, d.cards[c.Id])
	}
	return d, nil
}

// renew starts every stream again from a new secret.
func (d *dice) renew(secret []byte) {
	streams := append([]*stream{d.dealer}, d.seats...)
	for _, c := range d.cards {
		streams = append(streams, c.deck.stream)
	}
	for _, s := range streams {
		*s = stream{secret: secret, prefix: s.prefix}
	}
}

// renewalIn gives the remark of a restore that renews the dice, or nil.
func renewalIn(record *pb.GameRecord) *pb.Remark {
	for _, remark := range record.Remarks {
		if remark.Kind == pb.RemarkKind_REMARK_KIND_RESTORED {
			if len(remark.DiceCommitment) == 0 {
				return nil
			}
			return remark
		}
	}
	return nil
}

func (d *dice) apply(event *pb.Event) error {
	switch e := event.Kind.(type) {
	case *pb.Event_Thrown:
		return d.throw(e.Thrown)
	case *pb.Event_CardDrawn:
		return d.draw(e.CardDrawn)
	case *pb.Event_Dealt:
		return d.deal(e.Dealt)
	case *pb.Event_CardMoved:
		return d.moveCard(e.CardMoved)
	}
	return nil
}

func (d *dice) hasSeat(seat int32) bool {
	return seat >= 0 && int(seat) < len(d.seats)
}

func (d *dice) throw(e *pb.Thrown) error {
	if !d.hasSeat(e.Seat) {
		return fmt.Errorf("seat %d throws, but does not exist", e.Seat)
	}
	thrown := d.faces
	switch e.Purpose {
	case pb.Purpose_PURPOSE_UNIT:
		thrown = []uint32{unitFaces}
	case pb.Purpose_PURPOSE_FOUNDATION:
		thrown = d.faces[:min(1, len(d.faces))]
	case pb.Purpose_PURPOSE_SPEED:
		if !d.speedDie {
			return fmt.Errorf("seat %d throws the speed die in a game without one", e.Seat)
		}
		thrown = []uint32{speedDieFaces}
	}
	if len(e.Dice) != len(thrown) {
		return fmt.Errorf("seat %d throws %d dice, and not %d", e.Seat, len(e.Dice), len(thrown))
	}
	for i, faces := range thrown {
		if due := uint32(d.seats[e.Seat].below(int(faces))) + 1; e.Dice[i] != due {
			return fmt.Errorf("die %d of seat %d shows %d, and the secret gives %d", i+1, e.Seat, e.Dice[i], due)
		}
	}
	return nil
}

func (d *dice) deal(e *pb.Dealt) error {
	switch {
	case !d.hasSeat(e.Seat):
		return fmt.Errorf("seat %d is dealt a deed, but does not exist", e.Seat)
	case len(d.undealt) == 0 || len(d.undealt) > wordValues:
		return fmt.Errorf("a deed cannot be dealt from among %d", len(d.undealt))
	}
	i := d.dealer.below(len(d.undealt))
	if due := d.undealt[i]; due != e.Square {
		return fmt.Errorf("seat %d is dealt square %d, and the secret gives %d", e.Seat, e.Square, due)
	}
	d.undealt = slices.Delete(d.undealt, i, i+1)
	return nil
}

func (d *dice) draw(e *pb.CardDrawn) error {
	if !d.hasSeat(e.Seat) {
		return fmt.Errorf("seat %d draws a card, but does not exist", e.Seat)
	}
	drawn := d.cards[e.Card]
	if drawn == nil {
		return fmt.Errorf("the edition has no card %.80q", e.Card)
	}
	var due *card
	switch from := drawn.deck; {
	case len(from.undrawn) > 0:
		i := from.below(len(from.undrawn))
		due = from.undrawn[i]
		from.undrawn = slices.Delete(from.undrawn, i, i+1)
	case from.queue.Len() > 0:
		from.below(1)
		due = from.queue.Remove(from.queue.Front()).(*card)
	default:
		return fmt.Errorf("%.80q is drawn from an empty deck", e.Card)
	}
	if due != drawn {
		return fmt.Errorf("seat %d draws %.80q, and the secret gives %.80q", e.Seat, e.Card, due.id)
	}
	drawn.queued = drawn.deck.queue.PushBack(drawn)
	return nil
}

func (d *dice) moveCard(e *pb.CardMoved) error {
	c := d.cards[e.Card]
	switch {
	case c == nil:
		return fmt.Errorf("the edition has no card %.80q", e.Card)
	case e.Giver != bank && !d.hasSeat(e.Giver), e.Taker != bank && !d.hasSeat(e.Taker):
		return fmt.Errorf("%.80q moves from or to a seat that does not exist", e.Card)
	case e.Giver == bank && c.queued == nil:
		return fmt.Errorf("the bank gives %.80q, which is not in the queue", e.Card)
	case e.Giver != bank && !c.held:
		return fmt.Errorf("seat %d gives %.80q, which has not left its deck", e.Giver, e.Card)
	}
	if e.Giver == bank {
		c.deck.queue.Remove(c.queued)
		c.queued = nil
	}
	if c.held = e.Taker != bank; !c.held {
		c.queued = c.deck.queue.PushBack(c)
	}
	return nil
}
