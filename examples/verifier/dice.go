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

const wordValues = 1 << 16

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
	faces []uint32
	seats []*stream
	cards map[string]*card
}

func newDice(opening *pb.GameOpening, secret []byte) (*dice, error) {
	d := &dice{faces: opening.GetEdition().GetDice(), cards: map[string]*card{}}
	for _, faces := range d.faces {
		if faces < 1 || faces > wordValues {
			return nil, fmt.Errorf("a die of %d faces cannot be thrown", faces)
		}
	}
	mix := mixOf(opening.Seats)
	for n := range opening.Seats {
		d.seats = append(d.seats, newStream(secret, mix, fmt.Sprintf("seat/%d", n)))
	}
	decks := map[string]*deck{}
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

func (d *dice) apply(event *pb.Event) error {
	switch e := event.Kind.(type) {
	case *pb.Event_Thrown:
		return d.throw(e.Thrown)
	case *pb.Event_CardDrawn:
		return d.draw(e.CardDrawn)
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
	if len(e.Dice) != len(d.faces) {
		return fmt.Errorf("seat %d throws %d dice, and the edition has %d", e.Seat, len(e.Dice), len(d.faces))
	}
	for i, faces := range d.faces {
		if due := uint32(d.seats[e.Seat].below(int(faces))) + 1; e.Dice[i] != due {
			return fmt.Errorf("die %d of seat %d shows %d, and the secret gives %d", i+1, e.Seat, e.Dice[i], due)
		}
	}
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
