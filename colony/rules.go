package colony

// An Event is one turn of one ant, as an observer sees it afterwards.
type Event struct {
	Ant       int
	State     uint16 // whose instruction it ran
	Succeeded bool   // it went to Yes; a Drop does so only if it had food
	Killed    []int  // valid during the call
}

// Step plays one round, and shows see, unless it is nil, each turn that is not a rest.
func (g *Game) Step(see func(Event)) {
	g.Round++
	for id := range g.Ants {
		switch a := &g.Ants[id]; {
		case a.Dead:
		case a.Resting > 0:
			a.Resting--
		default:
			if e := g.act(id); see != nil {
				see(e)
			}
		}
	}
}

// toward returns the direction of a place, for an ant that faces d.
func (p Place) toward(d Direction) Direction {
	return d.Turned([...]int{LeftAhead: -1, RightAhead: 1}[p])
}

func (g *Game) act(id int) Event {
	a := &g.Ants[id]
	in, here := g.Brains[a.Colour][a.State], g.Cell(a.At)
	e := Event{Ant: id, State: a.State, Succeeded: true}
	switch in.Op {
	case Sense:
		e.Succeeded = g.senses(a, in)
	case Mark:
		here.Marks[a.Colour] |= 1 << in.Marker
	case Unmark:
		here.Marks[a.Colour] &^= 1 << in.Marker
	case PickUp:
		if e.Succeeded = !a.HasFood && here.Food > 0; e.Succeeded {
			here.Food, a.HasFood = here.Food-1, true
		}
	case Drop:
		if e.Succeeded = a.HasFood; e.Succeeded {
			here.Food, a.HasFood = here.Food+1, false
		}
	case Turn:
		a.Direction = in.Place.toward(a.Direction)
	case Move:
		to := a.At.Next(a.Direction)
		if e.Succeeded = g.Board.At(to) != Rocky && g.AntAt(to) == nil; e.Succeeded {
			here.Ant, g.Cell(to).Ant = NoAnt, int32(id)
			a.At, a.Resting = to, Rest
		}
	case Flip:
		e.Succeeded = g.draw()%in.Odds == 0
	}
	if a.State = in.Yes; !e.Succeeded && in.Op.Branches() {
		a.State = in.No
	}
	if in.Op == Move && e.Succeeded {
		e.Killed = g.killIfSurrounded(a.At, nil)
		for d := range Direction(6) {
			e.Killed = g.killIfSurrounded(a.At.Next(d), e.Killed)
		}
	}
	return e
}

// Sees returns the cell at one of an ant's places. It may be off the board.
func (a *Ant) Sees(p Place) Point {
	if p == Here {
		return a.At
	}
	return a.At.Next(p.toward(a.Direction))
}

func (g *Game) senses(a *Ant, in Instruction) bool {
	p := a.Sees(in.Place)
	if g.Board.At(p) == Rocky {
		return in.Condition == Rock
	}
	cell, other := g.Cell(p), g.AntAt(p)
	switch in.Condition {
	case Friend, FriendWithFood:
		return other != nil && other.Colour == a.Colour && (other.HasFood || in.Condition == Friend)
	case Foe, FoeWithFood:
		return other != nil && other.Colour != a.Colour && (other.HasFood || in.Condition == Foe)
	case Food:
		return cell.Food > 0
	case Marker:
		return cell.Marks[a.Colour]>>in.Marker&1 == 1
	case FoeMarker:
		return cell.Marks[a.Colour.Other()] != 0
	case Home:
		return g.Board.At(p) == a.Colour.Hill()
	case FoeHome:
		return g.Board.At(p) == a.Colour.Other().Hill()
	}
	return false
}

const (
	deadlyFoes = 5
	bodyFood   = 3
)

func (g *Game) killIfSurrounded(p Point, killed []int) []int {
	victim, foes := g.AntAt(p), 0
	if victim == nil {
		return killed
	}
	for d := range Direction(6) {
		if other := g.AntAt(p.Next(d)); other != nil && other.Colour != victim.Colour {
			foes++
		}
	}
	if foes < deadlyFoes {
		return killed
	}
	cell := g.Cell(p)
	if cell.Food += bodyFood; victim.HasFood {
		cell.Food++
	}
	killed, cell.Ant = append(killed, int(cell.Ant)), NoAnt
	*victim = Ant{At: p, Colour: victim.Colour, Dead: true}
	return killed
}
