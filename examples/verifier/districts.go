package main

import (
	"fmt"
	"math/big"
	"slices"

	pb "rentier/v1"
)

const blocksInAPiece = 3

var (
	blockKinds = []pb.PieceKind{pb.PieceKind_PIECE_KIND_RESIDENTIAL, pb.PieceKind_PIECE_KIND_INDUSTRIAL}
	freeKinds  = []pb.PieceKind{pb.PieceKind_PIECE_KIND_BONUS, pb.PieceKind_PIECE_KIND_HAZARD, pb.PieceKind_PIECE_KIND_RAILROAD}
)

type districts struct {
	*books
	on     map[uint32]map[string]int64 // by square
	waiver int32
}

func (c *districts) post(event *pb.Event) error {
	switch e := event.Kind.(type) {
	case *pb.Event_PiecesPlaced:
		return c.place(e.PiecesPlaced)
	case *pb.Event_PieceMoved:
		moved := e.PieceMoved
		if c.pieces[moved.Piece].GetKind() != pb.PieceKind_PIECE_KIND_WAIVER || moved.Giver != c.waiver || !c.isOpen(moved.Taker) {
			return fmt.Errorf("%.80q cannot go from %s to %s", moved.Piece, name(moved.Giver), name(moved.Taker))
		}
		c.waiver = moved.Taker
	case *pb.Event_RentWaived:
		if e.RentWaived.Seat == bank || e.RentWaived.Seat != c.waiver {
			return fmt.Errorf("seat %d waives a rent without holding the waiver", e.RentWaived.Seat)
		}
	default:
		return lacks(event)
	}
	return nil
}

// sum adds up a figure of each piece of these kinds on a square.
func (c *districts) sum(square uint32, figure func(*pb.Piece) int64, kinds ...pb.PieceKind) *big.Int {
	sum := new(big.Int)
	for id, count := range c.on[square] {
		if piece := c.pieces[id]; slices.Contains(kinds, piece.Kind) {
			sum.Add(sum, times(count, figure(piece)))
		}
	}
	return sum
}

func (c *districts) count(square uint32, kinds ...pb.PieceKind) int64 {
	return c.sum(square, func(*pb.Piece) int64 { return 1 }, kinds...).Int64()
}

func (c *districts) isBuiltOn(square uint32) bool {
	for id, count := range c.on[square] {
		if count > 0 && !slices.Contains(freeKinds, c.pieces[id].Kind) {
			return true
		}
	}
	return false
}

func (c *districts) place(e *pb.PiecesPlaced) error {
	d, piece := c.deeds[e.Square], c.pieces[e.Piece]
	isFree := slices.Contains(freeKinds, piece.GetKind())
	switch {
	case !c.isPlayer(e.Seat) || d == nil || piece == nil || piece.Kind == pb.PieceKind_PIECE_KIND_WAIVER:
		return fmt.Errorf("seat %d cannot move %.80q on square %d", e.Seat, e.Piece, e.Square)
	case (e.Count < 0 || !isFree) && d.holder != e.Seat:
		return fmt.Errorf("seat %d moves pieces on square %d without holding it", e.Seat, e.Square)
	case e.Count > 1 || e.Count > 0 && !isFree && !c.isEarned(e, d, piece):
		return fmt.Errorf("%.80q on square %d is not paid for", e.Piece, e.Square)
	}
	if c.on[e.Square] == nil {
		c.on[e.Square] = map[string]int64{}
	}
	c.on[e.Square][e.Piece] += int64(e.Count)
	taken := c.sum(e.Square, func(p *pb.Piece) int64 { return int64(p.Size) }, freeKinds...).Int64() + c.count(e.Square, blockKinds...)
	if c.on[e.Square][e.Piece] < 0 || taken >= int64(max(1, len(d.Rents))) {
		return fmt.Errorf("square %d cannot hold %d of %.80q", e.Square, c.on[e.Square][e.Piece], e.Piece)
	}
	holds, used := int64(1), int64(0)
	if slices.Contains(blockKinds, piece.Kind) {
		holds = blocksInAPiece
	}
	for _, counts := range c.on {
		used += (counts[e.Piece] + holds - 1) / holds
	}
	if used > int64(piece.Count) {
		return fmt.Errorf("%d of %.80q are more than the edition has", used, e.Piece)
	}
	return nil
}

func (c *districts) isEarned(e *pb.PiecesPlaced, d *deed, piece *pb.Piece) bool {
	price := piece.Price
	switch piece.Kind {
	case pb.PieceKind_PIECE_KIND_RESIDENTIAL:
		price = d.HousePrice
	case pb.PieceKind_PIECE_KIND_INDUSTRIAL:
		price = d.IndustrialPrice
	case pb.PieceKind_PIECE_KIND_SKYSCRAPER:
		price = d.SkyscraperPrice
	}
	paid := c.cause.GetPaid()
	isPayment := paid.GetReason() == pb.Reason_REASON_BUILDING && paid.Payer == e.Seat && paid.Payee == bank
	if price == 0 || isPayment && paid.GetSquare() == e.Square && paid.Amount == price {
		return true
	}
	return c.spendCard(e.Seat, pb.Effect_EFFECT_FREE_BLOCK) != nil && piece.Kind == pb.PieceKind_PIECE_KIND_RESIDENTIAL
}

func (c *districts) rent(square uint32) *big.Int {
	d, blocks := c.deeds[square], c.count(square, blockKinds...)
	if c.count(square, pb.PieceKind_PIECE_KIND_HAZARD) > 0 {
		blocks = c.count(square, pb.PieceKind_PIECE_KIND_INDUSTRIAL)
	}
	for number := range c.on {
		other := c.deeds[number]
		hasSkyscraper := other.Group == d.Group && c.count(number, pb.PieceKind_PIECE_KIND_SKYSCRAPER) > 0
		if other.holder == d.holder && (hasSkyscraper || c.count(number, pb.PieceKind_PIECE_KIND_TOWER) > 0) {
			return times(listed(d.Rents, blocks), 2)
		}
	}
	return big.NewInt(listed(d.Rents, blocks))
}

func (c *districts) prize(*pb.Card, int32) *big.Int {
	return nil
}

func (c *districts) charge(e *pb.Paid) int64 {
	price := c.sum(e.GetSquare(), (*pb.Piece).GetPrice, pb.PieceKind_PIECE_KIND_HAZARD)
	if e.Reason != pb.Reason_REASON_DEMOLITION || !price.IsInt64() {
		return 0
	}
	return price.Int64()
}

func (c *districts) salary(seat int32) *big.Int {
	salary := big.NewInt(c.options.Salary)
	for number := range c.on {
		if c.deeds[number].holder == seat {
			salary.Add(salary, c.sum(number, (*pb.Piece).GetSalary, pb.PieceKind_PIECE_KIND_STADIUM))
		}
	}
	return salary
}

func (c *districts) worth(seat int32) *big.Int {
	worth := new(big.Int).Set(c.seats[seat].cash)
	for number, d := range c.deeds {
		if d.holder == seat && !d.mortgaged {
			worth.Add(worth, c.rent(number))
		}
	}
	return worth
}

func (c *districts) holdsAPiece(seat int32) bool {
	return c.waiver == seat
}

func (c *districts) mayEnd(*pb.GameEnded) bool {
	return false
}
