package main

import (
	"fmt"
	"math/big"
	"slices"

	pb "rentier/v1"
)

const (
	usualHostFine     = 50
	usualSpeedDieCash = 1000
	speedDieMost      = 3
)

func given(value *int64, usual int64) int64 {
	if value == nil {
		return usual
	}
	return *value
}

func (b *books) startingCash(seats int) *big.Int {
	cash := big.NewInt(b.options.StartCash)
	if b.options.SpeedDie {
		cash.Add(cash, big.NewInt(given(b.edition.SpeedDieCash, usualSpeedDieCash)))
	}
	return cash.Sub(cash, times(b.edition.LessPerPlayer, int64(seats)-int64(b.edition.MinPlayers)))
}

// atLevel is a sum that grows by step for each of the seat's levels above the first.
func (b *books) atLevel(seat int32, first, step int64) *big.Int {
	sum := times(step, b.seats[seat].level-1)
	return sum.Add(sum, big.NewInt(first))
}

// justDrawn is the card that the event before gave to this seat, if it has this effect.
func (b *books) justDrawn(seat int32, effect pb.Effect) *pb.Card {
	if drawn := b.cause.GetCardDrawn(); drawn != nil && drawn.Seat == seat && b.cards[drawn.Card].GetEffect() == effect {
		return b.cards[drawn.Card]
	}
	return nil
}

func (b *books) bankOwes(e *pb.Paid) bool {
	amount, square := big.NewInt(e.Amount), e.GetSquare()
	d := b.deedOf(e.Payee, square)
	switch e.Reason {
	case pb.Reason_REASON_SALARY:
		if e.Square != nil {
			return b.isSecondSalary(e)
		}
		moved := b.cause.GetMoved()
		return moved != nil && moved.Seat == e.Payee && b.isSalary(amount, moved)
	case pb.Reason_REASON_CARD:
		if b.mechanic != nil {
			return b.owesForCard(e)
		}
		c := b.justDrawn(e.Payee, pb.Effect_EFFECT_COLLECT)
		return c != nil && amount.Cmp(b.atLevel(e.Payee, c.Amount, c.PerLevel)) == 0
	case pb.Reason_REASON_FOUNDATION:
		s, is := b.mechanic.(*sides)
		return is && s.isGrant(e)
	case pb.Reason_REASON_MORTGAGE:
		mortgaged := b.cause.GetMortgaged()
		return d != nil && mortgaged != nil && mortgaged.Square == square && amount.Cmp(b.mortgageValue(square)) == 0
	case pb.Reason_REASON_BUILDING_SALE:
		moved := b.cause.GetBuildingsMoved()
		sold := -int64(moved.GetHouses()) - int64(moved.GetHotels())*b.housesInAHotel(e.Payee)
		return d != nil && sold > 0 && moved.Square == square && amount.Cmp(times(sold, half(d.HousePrice))) == 0
	case pb.Reason_REASON_SNAKE_EYES:
		thrown := b.cause.GetThrown()
		counts := thrown.GetPurpose() == pb.Purpose_PURPOSE_MOVE || thrown.GetPurpose() == pb.Purpose_PURPOSE_JAIL
		return counts && thrown.Seat == e.Payee && slices.Equal(thrown.Dice, []uint32{1, 1}) && e.Amount == b.options.SnakeEyes
	case pb.Reason_REASON_POT:
		return b.squareOfKind(square, pb.SquareKind_SQUARE_KIND_PARKING) != nil && amount.Cmp(b.pot) == 0
	}
	return false
}

func (b *books) mortgageValue(square uint32) *big.Int {
	if city, is := b.mechanic.(*districts); is {
		return city.rent(square)
	}
	return big.NewInt(b.deeds[square].Mortgage)
}

func (b *books) housesInAHotel(seat int32) int64 {
	if s, is := b.mechanic.(*sides); is && s.isMonopolist(seat) {
		return b.housesPerHotel
	}
	return b.housesPerHotel + 1
}

func (b *books) usualSalary(seat int32) *big.Int {
	if b.mechanic != nil {
		return b.mechanic.salary(seat)
	}
	return b.atLevel(seat, b.options.Salary, b.edition.LevelSalary)
}

// isSecondSalary relies on the salaries of one move coming in the order of their squares, with Go's first.
func (b *books) isSecondSalary(e *pb.Paid) bool {
	moved, lapped, earlier := b.cause.GetMoved(), b.cause.GetLapped(), b.cause.GetPaid()
	follows := moved != nil && moved.Seat == e.Payee || lapped != nil && lapped.Seat == e.Payee ||
		earlier.GetReason() == pb.Reason_REASON_SALARY && earlier.Payee == e.Payee && earlier.GetSquare() < *e.Square
	square := b.squareOfKind(*e.Square, pb.SquareKind_SQUARE_KIND_SALARY)
	salary := big.NewInt(square.GetSalary())
	if salary.Sign() == 0 {
		salary = b.usualSalary(e.Payee)
	}
	return follows && square != nil && isMultiple(big.NewInt(e.Amount), salary, 1, b.mostLaps())
}

func (b *books) isSalary(amount *big.Int, moved *pb.Moved) bool {
	least, most := int64(1), b.mostLaps()
	if b.options.DoubleGo && moved.Square == 0 {
		least, most = least+1, most+1
	}
	return isMultiple(amount, b.usualSalary(moved.Seat), least, most)
}

func isMultiple(amount, salary *big.Int, least, most int64) bool {
	if salary.Sign() <= 0 {
		return false
	}
	count, rest := new(big.Int).QuoRem(amount, salary, new(big.Int))
	return rest.Sign() == 0 && least <= count.Int64() && count.Int64() <= most
}

func (b *books) mostLaps() int64 {
	longest, size := int64(0), max(1, int64(len(b.edition.Squares)))
	for _, faces := range b.edition.Dice {
		longest += int64(faces)
	}
	if b.options.SpeedDie {
		longest += speedDieMost
	}
	return max(1, (longest+size-1)/size)
}

func (b *books) topLevel() int64 {
	if b.has(pb.Mechanic_MECHANIC_LEVELS) {
		return int64(b.edition.Levels)
	}
	return 1
}

func hasAFare(square *pb.Square) bool {
	return square.Kind == pb.SquareKind_SQUARE_KIND_TRAVEL || square.Kind == pb.SquareKind_SQUARE_KIND_AIRPORT
}

func (b *books) seatMayPay(e *pb.Paid) bool {
	switch e.Reason {
	case pb.Reason_REASON_FINE:
		return e.Payee == bank && e.Amount == given(b.edition.HostFine, usualHostFine)
	case pb.Reason_REASON_UPGRADE:
		return e.Payee == bank && e.Amount == b.edition.LevelPrice && b.topLevel() > 1 && !b.levelOwed
	case pb.Reason_REASON_FARE:
		squares, at := b.edition.Squares, int64(e.GetSquare())
		return e.Payee == bank && at < int64(len(squares)) && hasAFare(squares[at]) && e.Amount == squares[at].Price
	case pb.Reason_REASON_TILE, pb.Reason_REASON_FOUNDATION, pb.Reason_REASON_DEMOLITION:
		return e.Payee == bank && b.mechanic != nil && e.Amount == b.mechanic.charge(e)
	case pb.Reason_REASON_POT, pb.Reason_REASON_SNAKE_EYES:
		return false
	}
	_, known := pb.Reason_name[int32(e.Reason)]
	return known
}

func (b *books) keepPot(e *pb.Paid) {
	switch e.Reason {
	case pb.Reason_REASON_POT:
		b.pot.SetInt64(0)
	case pb.Reason_REASON_TAX, pb.Reason_REASON_CARD, pb.Reason_REASON_JAIL_FINE, pb.Reason_REASON_FINE:
		if b.options.ParkingPot && e.Payee == bank {
			b.pot.Add(b.pot, big.NewInt(e.Amount))
		}
	}
}

func (b *books) upgrade(e *pb.Upgraded) error {
	if e.Seat == bank || !b.isOpen(e.Seat) {
		return fmt.Errorf("seat %d goes up a level, but has no open account", e.Seat)
	}
	a, paid := &b.seats[e.Seat], b.cause.GetPaid()
	switch {
	case int64(e.Level) != a.level+1 || int64(e.Level) > b.topLevel():
		return fmt.Errorf("seat %d cannot go from level %d to level %d", e.Seat, a.level, e.Level)
	case paid.GetReason() == pb.Reason_REASON_UPGRADE && paid.Payer == e.Seat:
		b.levelOwed = false
	case b.edition.LevelPrice != 0 && b.justDrawn(e.Seat, pb.Effect_EFFECT_UPGRADE) == nil:
		return fmt.Errorf("seat %d goes up a level with no payment and no card", e.Seat)
	}
	a.level++
	return nil
}
