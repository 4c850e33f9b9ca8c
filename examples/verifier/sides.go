package main

import (
	"fmt"
	"math/big"

	pb "rentier/v1"
)

type sides struct {
	*books
	of map[int32]pb.Side
}

func (s *sides) post(event *pb.Event) error {
	e := event.GetSideChosen()
	if e == nil {
		return lacks(event)
	}
	members := 0
	for _, side := range s.of {
		if side == e.Side {
			members++
		}
	}
	isASide := e.Side == pb.Side_SIDE_COMPETITOR || e.Side == pb.Side_SIDE_MONOPOLIST
	if !s.isPlayer(e.Seat) || s.of[e.Seat] != pb.Side_SIDE_UNSPECIFIED || !isASide || 2*members >= len(s.seats) {
		return fmt.Errorf("seat %d cannot join %v", e.Seat, e.Side)
	}
	s.of[e.Seat] = e.Side
	return nil
}

func (s *sides) isMonopolist(seat int32) bool {
	return s.of[seat] == pb.Side_SIDE_MONOPOLIST
}

// justThrew is the total of the event before, if that is this seat's throw for this purpose, and otherwise -1.
func (s *sides) justThrew(seat int32, purpose pb.Purpose) int64 {
	if thrown := s.cause.GetThrown(); thrown.GetPurpose() == purpose && thrown.Seat == seat {
		return total(thrown.Dice)
	}
	return -1
}

func (s *sides) prize(c *pb.Card, seat int32) *big.Int {
	isOfSide := c.Side == pb.Side_SIDE_UNSPECIFIED || c.Side == s.of[seat]
	hasWon := seat == s.acting.seat && s.justThrew(seat, pb.Purpose_PURPOSE_GAMBLE) >= int64(c.Minimum)
	if c.Effect == pb.Effect_EFFECT_SIDE_COLLECTS && isOfSide || c.Effect == pb.Effect_EFFECT_GAMBLE && hasWon {
		return big.NewInt(c.Amount)
	}
	return nil
}

func (s *sides) isGrant(e *pb.Paid) bool {
	grants := s.squareOfKind(e.GetSquare(), pb.SquareKind_SQUARE_KIND_FOUNDATION).GetGrants()
	return !s.isMonopolist(e.Payee) && e.Amount == listed(grants, s.justThrew(e.Payee, pb.Purpose_PURPOSE_FOUNDATION)-1)
}

func (s *sides) charge(e *pb.Paid) int64 {
	if e.Reason != pb.Reason_REASON_FOUNDATION {
		return 0
	}
	return s.squareOfKind(e.GetSquare(), pb.SquareKind_SQUARE_KIND_FOUNDATION).GetTax()
}

func (s *sides) salary(int32) *big.Int {
	return big.NewInt(s.options.Salary)
}

func (s *sides) rent(d *deed) *big.Int {
	rents := d.Rents
	if s.isMonopolist(d.holder) {
		rents = d.MonopolistRents
	}
	var held, unmortgaged int64
	for _, other := range s.deeds {
		if other.Group == d.Group && other.holder == d.holder {
			held++
			if !other.mortgaged {
				unmortgaged++
			}
		}
	}
	switch {
	case d.Kind == pb.SquareKind_SQUARE_KIND_UTILITY:
		return times(listed(rents, held-1), (total(s.edition.Dice)+int64(len(s.edition.Dice)))/2)
	case d.Kind != pb.SquareKind_SQUARE_KIND_STREET:
		return big.NewInt(listed(rents, held-1))
	case d.hotels > 0:
		return big.NewInt(listed(rents, int64(len(rents))-1))
	case d.houses == 0 && s.isMonopolist(d.holder) && unmortgaged > 1:
		return times(listed(rents, 0), 2)
	}
	return big.NewInt(listed(rents, d.houses))
}

func (s *sides) worth(seat int32) *big.Int {
	percent := int64(10)
	if s.options.GetMinutes() == 0 && (s.isOneSideLeft() || len(s.exits) == len(s.seats)-1) {
		percent = 100
	} else if s.isMonopolist(seat) {
		percent = 20
	}
	worth := new(big.Int).Mul(s.seats[seat].cash, big.NewInt(percent))
	worth.Div(worth, big.NewInt(100))
	for _, d := range s.deeds {
		if d.holder == seat && !d.mortgaged {
			worth.Add(worth, s.rent(d))
		}
	}
	return worth
}

func (s *sides) isOneSideLeft() bool {
	left := map[bool]bool{}
	for seat, a := range s.seats {
		if a.out == 0 {
			left[s.isMonopolist(int32(seat))] = true
		}
	}
	return len(s.exits) > 0 && len(left) == 1 && s.options.Ending != pb.EndingStyle_ENDING_STYLE_LAST
}

func (s *sides) holdsAPiece(int32) bool {
	return false
}

func (s *sides) mayEnd(e *pb.GameEnded) bool {
	return e.Reason == pb.Ending_ENDING_SIDE_OUT && s.isOneSideLeft()
}
