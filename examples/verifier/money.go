package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	pb "rentier/v1"
)

const bank = -1

type account struct {
	cash  *big.Int // a log chooses the amounts, so their sums may not fit in 64 bits
	deeds int
	out   int // 0 while open, then 1 for the first to go bankrupt, and so on
}

type deed struct {
	*pb.Square
	holder         int32
	mortgaged      bool
	houses, hotels int64
}

type books struct {
	edition        *pb.Edition
	salary         int64
	housesPerHotel int64
	prizes         map[int64]bool
	seats          []account
	deeds          map[uint32]*deed
	houses, hotels int64
	bankruptcies   int
}

func newBooks(opening *pb.GameOpening) *books {
	options := opening.GetOptions()
	b := &books{
		edition:        opening.GetEdition(),
		salary:         options.GetSalary(),
		housesPerHotel: int64(options.GetHousesPerHotel()),
		prizes:         map[int64]bool{},
		deeds:          map[uint32]*deed{},
	}
	for range opening.Seats {
		b.seats = append(b.seats, account{cash: big.NewInt(options.GetStartCash())})
	}
	for n, square := range b.edition.GetSquares() {
		if square.Price != 0 {
			b.deeds[uint32(n)] = &deed{Square: square, holder: bank}
		}
	}
	for _, c := range b.edition.GetCards() {
		if c.Effect == pb.Effect_EFFECT_COLLECT {
			b.prizes[c.Amount] = true
		}
	}
	return b
}

func (b *books) apply(event *pb.Event) error {
	switch e := event.Kind.(type) {
	case *pb.Event_Paid:
		return b.pay(e.Paid)
	case *pb.Event_DeedMoved:
		return b.moveDeed(e.DeedMoved)
	case *pb.Event_Mortgaged:
		return b.setMortgage(e.Mortgaged.Seat, e.Mortgaged.Square, true)
	case *pb.Event_Redeemed:
		return b.setMortgage(e.Redeemed.Seat, e.Redeemed.Square, false)
	case *pb.Event_BuildingsMoved:
		return b.build(e.BuildingsMoved)
	case *pb.Event_WentBankrupt:
		return b.closeAccount(e.WentBankrupt.Seat)
	case *pb.Event_GameEnded:
		return b.rank(e.GameEnded)
	}
	return nil
}

func name(account int32) string {
	if account == bank {
		return "the bank"
	}
	return fmt.Sprintf("seat %d", account)
}

func (b *books) hasSeat(seat int32) bool {
	return seat >= 0 && int(seat) < len(b.seats)
}

func (b *books) isOpen(account int32) bool {
	return account == bank || b.hasSeat(account) && b.seats[account].out == 0
}

func (b *books) deedOf(seat int32, square uint32) *deed {
	if d := b.deeds[square]; d != nil && d.holder == seat && seat != bank {
		return d
	}
	return nil
}

func times(a, b int64) *big.Int {
	return new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
}

// half shifts because division would round a negative price up.
func half(price int64) int64 {
	return price >> 1
}

func (b *books) pay(e *pb.Paid) error {
	amount := big.NewInt(e.Amount)
	switch {
	case e.Amount <= 0:
		return fmt.Errorf("a payment of %d is not above 0", e.Amount)
	case e.Payer == e.Payee || !b.isOpen(e.Payer) || !b.isOpen(e.Payee):
		return fmt.Errorf("%s pays %s, and those are not two open accounts", name(e.Payer), name(e.Payee))
	case e.Payer == bank && !b.bankMayPay(e):
		return fmt.Errorf("the bank may not pay seat %d the sum of %d for %v", e.Payee, e.Amount, e.Reason)
	case e.Payer != bank && b.seats[e.Payer].cash.Cmp(amount) < 0:
		return fmt.Errorf("seat %d pays %d, and has only %d", e.Payer, e.Amount, b.seats[e.Payer].cash)
	}
	if e.Payer != bank {
		b.seats[e.Payer].cash.Sub(b.seats[e.Payer].cash, amount)
	}
	if e.Payee != bank {
		b.seats[e.Payee].cash.Add(b.seats[e.Payee].cash, amount)
	}
	return nil
}

func (b *books) bankMayPay(e *pb.Paid) bool {
	var d *deed
	if e.Square != nil {
		d = b.deedOf(e.Payee, *e.Square)
	}
	switch e.Reason {
	case pb.Reason_REASON_SALARY:
		return b.salary != 0 && e.Amount%b.salary == 0
	case pb.Reason_REASON_CARD:
		return b.prizes[e.Amount]
	case pb.Reason_REASON_MORTGAGE:
		return d != nil && d.mortgaged && e.Amount == d.Mortgage
	case pb.Reason_REASON_BUILDING_SALE:
		if d == nil || half(d.HousePrice) <= 0 {
			return false
		}
		refund := half(d.HousePrice)
		return e.Amount%refund == 0 && e.Amount/refund <= b.housesPerHotel+1
	}
	return false
}

func (b *books) moveDeed(e *pb.DeedMoved) error {
	d := b.deeds[e.Square]
	switch {
	case d == nil || d.holder != e.Giver:
		return fmt.Errorf("%s gives square %d without holding it", name(e.Giver), e.Square)
	case d.houses != 0 || d.hotels != 0:
		return fmt.Errorf("square %d changes hands with buildings on it", e.Square)
	case !b.isOpen(e.Taker):
		return fmt.Errorf("square %d goes to seat %d, which has no open account", e.Square, e.Taker)
	}
	d.holder = e.Taker
	if e.Giver != bank {
		b.seats[e.Giver].deeds--
	}
	if e.Taker != bank {
		b.seats[e.Taker].deeds++
	} else {
		d.mortgaged = false
	}
	return nil
}

func (b *books) setMortgage(seat int32, square uint32, mortgaged bool) error {
	d := b.deedOf(seat, square)
	switch {
	case d == nil:
		return fmt.Errorf("seat %d mortgages or redeems square %d without holding it", seat, square)
	case d.mortgaged && mortgaged:
		return fmt.Errorf("square %d is mortgaged already", square)
	case !d.mortgaged && !mortgaged:
		return fmt.Errorf("square %d has no mortgage to lift", square)
	}
	d.mortgaged = mortgaged
	return nil
}

func (b *books) build(e *pb.BuildingsMoved) error {
	d := b.deedOf(e.Seat, e.Square)
	if d == nil {
		return fmt.Errorf("seat %d moves buildings on square %d without holding it", e.Seat, e.Square)
	}
	d.houses += int64(e.Houses)
	d.hotels += int64(e.Hotels)
	b.houses += int64(e.Houses)
	b.hotels += int64(e.Hotels)
	onlyHouses := d.hotels == 0 && d.houses >= 0 && d.houses <= b.housesPerHotel
	loneHotel := d.hotels == 1 && d.houses == 0
	switch {
	case !onlyHouses && !loneHotel:
		return fmt.Errorf("square %d is left with %d houses and %d hotels", e.Square, d.houses, d.hotels)
	case b.houses > b.edition.GetHouses() || b.hotels > b.edition.GetHotels():
		return fmt.Errorf("%d houses and %d hotels are more than the edition has", b.houses, b.hotels)
	}
	return nil
}

func (b *books) closeAccount(seat int32) error {
	if seat == bank || !b.isOpen(seat) {
		return fmt.Errorf("seat %d goes bankrupt, but has no open account", seat)
	}
	a := &b.seats[seat]
	if a.cash.Sign() != 0 || a.deeds != 0 {
		return fmt.Errorf("seat %d goes bankrupt with %d in cash and %d deeds", seat, a.cash, a.deeds)
	}
	b.bankruptcies++
	a.out = b.bankruptcies
	return nil
}

func (b *books) worths() []*big.Int {
	var worths []*big.Int
	for _, a := range b.seats {
		worths = append(worths, new(big.Int).Set(a.cash))
	}
	for _, d := range b.deeds {
		if d.holder == bank {
			continue
		}
		price := d.Price
		if d.mortgaged {
			price = half(price)
		}
		worth := worths[d.holder]
		worth.Add(worth, big.NewInt(price))
		worth.Add(worth, times(d.houses+d.hotels*(b.housesPerHotel+1), d.HousePrice))
	}
	return worths
}

func (b *books) rank(e *pb.GameEnded) error {
	if len(e.Ranking) != len(b.seats) || len(e.Worth) != len(b.seats) {
		return errors.New("the result does not have one place and one worth for each seat")
	}
	worths := b.worths()
	outranks := func(first, second int32) bool {
		x, y := b.seats[first], b.seats[second]
		if x.out != 0 || y.out != 0 {
			return y.out != 0 && (x.out == 0 || x.out > y.out)
		}
		return cmp.Or(worths[first].Cmp(worths[second]), x.cash.Cmp(y.cash)) > 0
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
	return nil
}
