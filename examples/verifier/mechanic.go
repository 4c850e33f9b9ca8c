package main

import (
	"fmt"
	"math/big"

	pb "rentier/v1"
)

// mechanic is what a game of towers, sides or districts adds to the books.
type mechanic interface {
	// post takes an event that classic lacks.
	post(event *pb.Event) error
	// prize is what the acting card has the bank pay this seat, or nil.
	prize(c *pb.Card, seat int32) *big.Int
	// charge is what a seat pays the bank for a reason that classic lacks, or 0.
	charge(e *pb.Paid) int64
	salary(seat int32) *big.Int
	worth(seat int32) *big.Int
	holdsAPiece(seat int32) bool
	mayEnd(e *pb.GameEnded) bool
}

func newMechanic(b *books) mechanic {
	switch {
	case b.has(pb.Mechanic_MECHANIC_TOWERS):
		return newTowers(b)
	case b.has(pb.Mechanic_MECHANIC_SIDES):
		return &sides{books: b, of: map[int32]pb.Side{}}
	case b.has(pb.Mechanic_MECHANIC_DISTRICTS):
		return &districts{books: b, on: map[uint32]map[string]int64{}, waiver: bank}
	}
	return nil
}

func lacks(event *pb.Event) error {
	return fmt.Errorf("this edition has no event %T", event.Kind)
}

// actingCard is the last card that was drawn or played, while it may still act.
type actingCard struct {
	*pb.Card
	seat      int32
	collected map[int32]bool
}

func (b *books) beginCard(c *pb.Card, seat int32) {
	b.acting = actingCard{Card: c, seat: seat, collected: map[int32]bool{}}
}

// spendCard gives the acting card if it is this seat's and has this effect. No card acts afterwards.
func (b *books) spendCard(seat int32, effect pb.Effect) *pb.Card {
	acting := b.acting
	b.beginCard(nil, bank)
	if acting.GetEffect() == effect && acting.seat == seat {
		return acting.Card
	}
	return nil
}

func (b *books) owesForCard(e *pb.Paid) bool {
	c := b.acting.Card
	if c == nil || b.acting.collected[e.Payee] {
		return false
	}
	b.acting.collected[e.Payee] = true
	if c.Effect == pb.Effect_EFFECT_COLLECT {
		return e.Payee == b.acting.seat && e.Amount == c.Amount
	}
	prize := b.mechanic.prize(c, e.Payee)
	return prize != nil && prize.Cmp(big.NewInt(e.Amount)) == 0
}

func (b *books) squareOfKind(number uint32, kind pb.SquareKind) *pb.Square {
	if squares := b.edition.Squares; int64(number) < int64(len(squares)) && squares[number].Kind == kind {
		return squares[number]
	}
	return nil
}

func (b *books) isPlayer(seat int32) bool {
	return seat != bank && b.isOpen(seat)
}

// listed is 0 for a rent or a grant that the edition does not list.
func listed(sums []int64, index int64) int64 {
	if index < 0 || index >= int64(len(sums)) {
		return 0
	}
	return sums[index]
}

func total(dice []uint32) (sum int64) {
	for _, face := range dice {
		sum += int64(face)
	}
	return sum
}
