package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	pb "rentier/v1"
)

// standings gives what each seat is worth, and what decides between equals.
func (b *books) standings() (worths, tieBreaks []*big.Int) {
	var estates, cash []*big.Int
	for _, a := range b.seats {
		estates, cash = append(estates, new(big.Int).Set(a.cash)), append(cash, a.cash)
	}
	if b.mechanic != nil {
		for seat := range b.seats {
			worths = append(worths, b.mechanic.worth(int32(seat)))
		}
		return worths, cash
	}
	for _, d := range b.deeds {
		if d.holder == bank {
			continue
		}
		price := d.Price
		if d.mortgaged {
			price = half(price)
		}
		estate := estates[d.holder]
		estate.Add(estate, big.NewInt(price))
		estate.Add(estate, times(d.houses+d.hotels*(b.housesPerHotel+1), d.HousePrice))
	}
	if b.has(pb.Mechanic_MECHANIC_FIRST_BROKE) {
		return cash, estates
	}
	return estates, cash
}

func (b *books) rank(e *pb.GameEnded) error {
	if len(e.Ranking) != len(b.seats) || len(e.Worth) != len(b.seats) {
		return errors.New("the result does not have one place and one worth for each seat")
	}
	worths, tieBreaks := b.standings()
	outranks := func(first, second int32) bool {
		x, y := b.seats[first], b.seats[second]
		if x.out != 0 || y.out != 0 {
			return y.out != 0 && (x.out == 0 || x.out > y.out)
		}
		if e.Reason == pb.Ending_ENDING_GOAL && second == e.Ranking[0] {
			return false
		}
		return cmp.Or(worths[first].Cmp(worths[second]), tieBreaks[first].Cmp(tieBreaks[second])) > 0
	}
	ranked := map[int32]bool{}
	for place, seat := range e.Ranking {
		switch {
		case !b.hasSeat(seat) || ranked[seat]:
			return errors.New("the ranking does not have each seat once")
		case worths[seat].Cmp(big.NewInt(e.Worth[place])) != 0:
			return fmt.Errorf("seat %d is said to be worth %d, and is worth %d", seat, e.Worth[place], worths[seat])
		case place > 0 && outranks(seat, e.Ranking[place-1]):
			return fmt.Errorf("seat %d belongs above seat %d in the ranking", seat, e.Ranking[place-1])
		}
		ranked[seat] = true
	}
	if !b.mayEnd(e) {
		return fmt.Errorf("the game cannot end here for %v", e.Reason)
	}
	b.ended = true
	return nil
}

// lastBankruptcy gives the exit that ends the game by bankruptcies_to_end, or nil. Only resignations can follow it.
func (b *books) lastBankruptcy() *pb.WentBankrupt {
	count := int64(b.options.GetBankruptciesToEnd())
	if count < 1 || count > int64(len(b.exits)) || slices.ContainsFunc(b.exits[count:], isRuined) {
		return nil
	}
	return b.exits[count-1]
}

func isRuined(exit *pb.WentBankrupt) bool {
	return !exit.Resigned
}

func (b *books) mayEnd(e *pb.GameEnded) bool {
	switch e.Reason {
	case pb.Ending_ENDING_LAST_PLAYER:
		return len(b.exits) == len(b.seats)-1
	case pb.Ending_ENDING_MAX_ROUNDS:
		return b.options.GetMaxRounds() > 0
	case pb.Ending_ENDING_BANKRUPTCIES:
		return b.lastBankruptcy() != nil
	case pb.Ending_ENDING_TIME_UP:
		return b.timeCalled
	case pb.Ending_ENDING_CANNOT_PAY:
		return b.has(pb.Mechanic_MECHANIC_FIRST_BROKE) && slices.ContainsFunc(b.exits, isRuined)
	case pb.Ending_ENDING_GOAL:
		goal := big.NewInt(b.edition.WinningCash)
		return b.has(pb.Mechanic_MECHANIC_FIRST_TO) && len(e.Ranking) > 0 && b.seats[e.Ranking[0]].cash.Cmp(goal) >= 0
	}
	return b.mechanic != nil && b.mechanic.mayEnd(e)
}
