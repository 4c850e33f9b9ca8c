package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	pb "rentier/v1"
)

const bank = -1

type account struct {
	cash  *big.Int // a log chooses the amounts, so their sums may not fit in 64 bits
	deeds int
	cards int
	level int64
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
	options        *pb.Options
	housesPerHotel int64
	seats          []account
	deeds          map[uint32]*deed
	cards          map[string]*pb.Card
	pieces         map[string]*pb.Piece
	cardHolders    map[string]int32 // of the cards that are out of their decks
	houses, hotels int64
	pot            *big.Int
	exits          []*pb.WentBankrupt
	timeCalled     bool
	ended          bool
	mechanic       mechanic // nil in a game without towers, sides or districts
	acting         actingCard
	duel           [2]*pb.Thrown // the last two throws of one

	// These last for one record.
	cause      *pb.Event // the event before, or nil
	builtMoves []*pb.DeedMoved
	levelOwed  bool
}

func newBooks(opening *pb.GameOpening) *books {
	b := &books{
		edition:        cmp.Or(opening.GetEdition(), &pb.Edition{}),
		options:        cmp.Or(opening.GetOptions(), &pb.Options{}),
		housesPerHotel: int64(opening.GetOptions().GetHousesPerHotel()),
		deeds:          map[uint32]*deed{},
		cards:          map[string]*pb.Card{},
		pieces:         map[string]*pb.Piece{},
		cardHolders:    map[string]int32{},
		pot:            new(big.Int),
	}
	for range opening.Seats {
		b.seats = append(b.seats, account{cash: b.startingCash(len(opening.Seats)), level: 1})
	}
	for n, square := range b.edition.Squares {
		if square.Price != 0 && square.Kind != pb.SquareKind_SQUARE_KIND_SUPPLY && !hasAFare(square) {
			b.deeds[uint32(n)] = &deed{Square: square, holder: bank}
		}
	}
	for _, c := range b.edition.Cards {
		b.cards[c.Id] = c
	}
	for _, piece := range b.edition.Pieces {
		b.pieces[piece.Id] = piece
	}
	b.mechanic = newMechanic(b)
	return b
}

func (b *books) has(mechanic pb.Mechanic) bool {
	return slices.Contains(b.edition.Mechanics, mechanic)
}

func (b *books) apply(event *pb.Event) error {
	defer func() { b.cause = event }()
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
		return b.closeAccount(e.WentBankrupt)
	case *pb.Event_CardMoved:
		return b.moveCard(e.CardMoved)
	case *pb.Event_Upgraded:
		return b.upgrade(e.Upgraded)
	case *pb.Event_TimeCalled:
		b.timeCalled = true
	case *pb.Event_GameEnded:
		return b.rank(e.GameEnded)
	case *pb.Event_PieceMoved, *pb.Event_GroupCompleted, *pb.Event_CardPlayed, *pb.Event_CardStopped,
		*pb.Event_SideChosen, *pb.Event_PiecesPlaced, *pb.Event_RentWaived:
		if b.mechanic == nil {
			return lacks(event)
		}
		return b.mechanic.post(event)
	default:
		b.note(event)
	}
	return nil
}

// note keeps what a mechanic's payments depend on.
func (b *books) note(event *pb.Event) {
	switch drawn := event.GetCardDrawn(); {
	case drawn != nil && !isKept(b.cards[drawn.Card]):
		b.beginCard(b.cards[drawn.Card], drawn.Seat)
	case drawn != nil, event.GetTurnBegan() != nil:
		b.beginCard(nil, bank)
	case event.GetThrown().GetPurpose() == pb.Purpose_PURPOSE_DUEL:
		b.duel = [2]*pb.Thrown{b.duel[1], event.GetThrown()}
	}
}

// isKept is for the cards that are held, but for jail cards.
func isKept(c *pb.Card) bool {
	switch c.GetEffect() {
	case pb.Effect_EFFECT_SEAT_CARD, pb.Effect_EFFECT_FREE_HOUSE, pb.Effect_EFFECT_FORCED_SWAP,
		pb.Effect_EFFECT_BARGAIN, pb.Effect_EFFECT_OUTBUY, pb.Effect_EFFECT_REVERSE_RENT, pb.Effect_EFFECT_CANCEL:
		return true
	}
	return c.GetWhen() == pb.Timing_TIMING_TURN
}

func (b *books) endRecord() error {
	b.cause = nil
	if b.levelOwed {
		return errors.New("a level is paid for, and not given")
	}
	for _, e := range b.builtMoves {
		if !b.isLastEstate(e) {
			return fmt.Errorf("square %d changes hands with buildings on it", e.Square)
		}
	}
	return nil
}

func (b *books) isLastEstate(e *pb.DeedMoved) bool {
	last := b.lastBankruptcy()
	if !b.ended || last == nil {
		return false
	}
	return e.Taker != bank && e.Giver == last.Seat && e.Taker == last.Creditor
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
	case e.Payer == bank && !b.bankOwes(e):
		return fmt.Errorf("the bank may not pay seat %d the sum of %d for %v", e.Payee, e.Amount, e.Reason)
	case e.Payer != bank && b.seats[e.Payer].cash.Cmp(amount) < 0:
		return fmt.Errorf("seat %d pays %d, and has only %d", e.Payer, e.Amount, b.seats[e.Payer].cash)
	case e.Payer != bank && !b.seatMayPay(e):
		return fmt.Errorf("seat %d may not pay %s the sum of %d for %v", e.Payer, name(e.Payee), e.Amount, e.Reason)
	}
	b.keepPot(e)
	b.levelOwed = b.levelOwed || e.Reason == pb.Reason_REASON_UPGRADE
	if e.Payer != bank {
		b.seats[e.Payer].cash.Sub(b.seats[e.Payer].cash, amount)
	}
	if e.Payee != bank {
		b.seats[e.Payee].cash.Add(b.seats[e.Payee].cash, amount)
	}
	return nil
}

func (b *books) moveDeed(e *pb.DeedMoved) error {
	d := b.deeds[e.Square]
	switch {
	case d == nil || d.holder != e.Giver:
		return fmt.Errorf("%s gives square %d without holding it", name(e.Giver), e.Square)
	case !b.isOpen(e.Taker):
		return fmt.Errorf("square %d goes to seat %d, which has no open account", e.Square, e.Taker)
	}
	if city, is := b.mechanic.(*districts); is && e.Taker == bank && city.isBuiltOn(e.Square) {
		return fmt.Errorf("square %d returns to the bank with buildings on it", e.Square)
	}
	if d.houses != 0 || d.hotels != 0 {
		b.builtMoves = append(b.builtMoves, e)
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

func (b *books) moveCard(e *pb.CardMoved) error {
	holder, held := b.cardHolders[e.Card]
	if !held {
		holder = bank
	}
	c := b.cards[e.Card]
	mayMove := c.GetEffect() == pb.Effect_EFFECT_JAIL_CARD || isKept(c) && (e.Giver == bank || e.Taker == bank)
	switch {
	case holder != e.Giver:
		return fmt.Errorf("%s gives %.80q without holding it", name(e.Giver), e.Card)
	case !mayMove || !b.isOpen(e.Taker):
		return fmt.Errorf("%.80q cannot go from %s to %s", e.Card, name(e.Giver), name(e.Taker))
	}
	delete(b.cardHolders, e.Card)
	if e.Giver != bank {
		b.seats[e.Giver].cards--
	}
	if e.Taker != bank {
		b.cardHolders[e.Card] = e.Taker
		b.seats[e.Taker].cards++
	}
	return nil
}

func (b *books) closeAccount(e *pb.WentBankrupt) error {
	if e.Seat == bank || !b.isOpen(e.Seat) {
		return fmt.Errorf("seat %d goes bankrupt, but has no open account", e.Seat)
	}
	a := &b.seats[e.Seat]
	if a.cash.Sign() != 0 || a.deeds != 0 || a.cards != 0 {
		return fmt.Errorf("seat %d goes bankrupt with %d in cash, %d deeds and %d cards", e.Seat, a.cash, a.deeds, a.cards)
	}
	if b.mechanic != nil && b.mechanic.holdsAPiece(e.Seat) {
		return fmt.Errorf("seat %d goes bankrupt while it holds a piece", e.Seat)
	}
	b.exits = append(b.exits, e)
	a.out = len(b.exits)
	return nil
}
