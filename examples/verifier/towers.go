package main

import (
	"fmt"
	"math/big"
	"slices"

	pb "rentier/v1"
)

type completion struct {
	seat  int32
	group string
}

type towers struct {
	*books
	tiles     map[int32]map[string]int64 // by account
	completed map[completion]bool
}

func newTowers(b *books) *towers {
	t := &towers{books: b, tiles: map[int32]map[string]int64{bank: {}}, completed: map[completion]bool{}}
	for seat := range b.seats {
		t.tiles[int32(seat)] = map[string]int64{}
	}
	for id, piece := range b.pieces {
		t.tiles[bank][id] = int64(piece.Count)
	}
	return t
}

func (t *towers) post(event *pb.Event) error {
	switch e := event.Kind.(type) {
	case *pb.Event_PieceMoved:
		return t.moveTile(e.PieceMoved)
	case *pb.Event_GroupCompleted:
		return t.complete(e.GroupCompleted)
	case *pb.Event_CardPlayed:
		if c := t.cards[e.CardPlayed.Card]; c != nil && c.Effect != pb.Effect_EFFECT_CANCEL {
			t.beginCard(c, e.CardPlayed.Seat)
		}
	case *pb.Event_CardStopped:
		if t.acting.GetId() == e.CardStopped.Card {
			t.beginCard(nil, bank)
		}
	default:
		return lacks(event)
	}
	return nil
}

func (t *towers) moveTile(e *pb.PieceMoved) error {
	switch {
	case !t.isOpen(e.Giver) || t.tiles[e.Giver][e.Piece] < 1:
		return fmt.Errorf("%s gives %.80q without holding it", name(e.Giver), e.Piece)
	case !t.isOpen(e.Taker) || e.Giver == bank && !t.isEarned(e):
		return fmt.Errorf("%.80q cannot go to %s", e.Piece, name(e.Taker))
	}
	t.tiles[e.Giver][e.Piece]--
	t.tiles[e.Taker][e.Piece]++
	return nil
}

func (t *towers) isEarned(e *pb.PieceMoved) bool {
	isOffice := e.Piece == t.edition.Office
	sells := func(square uint32) bool {
		return slices.Contains(t.squareOfKind(square, pb.SquareKind_SQUARE_KIND_SUPPLY).GetPieces(), e.Piece)
	}
	if completed := t.cause.GetGroupCompleted(); completed != nil {
		return isOffice && completed.Seat == e.Taker
	}
	if paid := t.cause.GetPaid(); paid.GetReason() == pb.Reason_REASON_TILE && paid.Payer == e.Taker {
		return paid.Square == nil && isOffice || paid.Square != nil && sells(*paid.Square)
	}
	c := t.spendCard(e.Taker, pb.Effect_EFFECT_FREE_TILE)
	return c != nil && sells(c.Square)
}

func (t *towers) complete(e *pb.GroupCompleted) error {
	first := t.deedOf(e.Seat, e.Square)
	if first == nil || t.completed[completion{e.Seat, first.Group}] {
		return fmt.Errorf("seat %d cannot complete the group of square %d", e.Seat, e.Square)
	}
	for number, d := range t.deeds {
		if d.Group == first.Group && d.holder != e.Seat {
			return fmt.Errorf("seat %d completes a group without holding square %d", e.Seat, number)
		}
	}
	t.completed[completion{e.Seat, first.Group}] = true
	return nil
}

func (t *towers) prize(c *pb.Card, seat int32) *big.Int {
	switch {
	case c.Effect == pb.Effect_EFFECT_TALLEST && seat == t.acting.seat:
		tallest := new(big.Int)
		for each := range t.seats {
			if worth := t.worth(int32(each)); worth.Cmp(tallest) > 0 {
				tallest = worth
			}
		}
		return tallest
	case c.Effect == pb.Effect_EFFECT_DUEL && t.cause.GetThrown().GetPurpose() == pb.Purpose_PURPOSE_DUEL:
		t.beginCard(nil, bank)
		first, second := t.duel[0], t.duel[1]
		lead := total(first.GetDice()) - total(second.GetDice())
		if first != nil && (lead > 0 && first.Seat == seat || lead < 0 && second.Seat == seat) {
			return big.NewInt(c.Amount)
		}
	}
	return nil
}

func (t *towers) charge(e *pb.Paid) int64 {
	switch {
	case e.Reason != pb.Reason_REASON_TILE:
		return 0
	case e.Square == nil:
		return t.pieces[t.edition.Office].GetPrice()
	}
	return t.squareOfKind(*e.Square, pb.SquareKind_SQUARE_KIND_SUPPLY).GetPrice()
}

func (t *towers) salary(seat int32) *big.Int {
	least := big.NewInt(t.options.Salary)
	if worth := t.worth(seat); t.has(pb.Mechanic_MECHANIC_TOWER_INCOME) && worth.Cmp(least) > 0 {
		return worth
	}
	return least
}

func (t *towers) slots(seat int32) *big.Int {
	slots := new(big.Int)
	for _, d := range t.deeds {
		if d.holder == seat {
			slots.Add(slots, big.NewInt(int64(d.Slots)))
		}
	}
	for id, count := range t.tiles[seat] {
		slots.Add(slots, times(count, int64(t.pieces[id].Size)))
	}
	return slots
}

func (t *towers) worth(seat int32) *big.Int {
	return new(big.Int).Mul(t.slots(seat), big.NewInt(t.edition.SlotValue))
}

func (t *towers) holdsAPiece(seat int32) bool {
	for _, count := range t.tiles[seat] {
		if count > 0 {
			return true
		}
	}
	return false
}

func (t *towers) mayEnd(e *pb.GameEnded) bool {
	full := big.NewInt(int64(t.edition.TowerSlots))
	return e.Reason == pb.Ending_ENDING_FULL_TOWER && len(e.Ranking) > 0 && t.slots(e.Ranking[0]).Cmp(full) >= 0
}
