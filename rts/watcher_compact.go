package rts

// AppendNext implements game.CompactWatcher. It makes each view in the memory of the last.
func (w *watcher) AppendNext(data []byte) []byte {
	view := &w.reused
	w.inLegs = true
	*view = View{
		Ground: view.Ground[:0], Earthworks: view.Earthworks[:0], Entities: view.Entities[:0], Assignments: view.Assignments[:0],
		Blows: view.Blows[:0], Stones: view.Stones[:0], Gone: view.Gone[:0], Sides: view.Sides[:0], Funds: view.Funds[:0], Events: view.Events[:0],
	}
	w.room = room{cells: w.room.cells[:0], tasks: w.room.tasks[:0], kinds: w.room.kinds[:0], places: w.room.places[:0]}
	w.fill(view)
	data = w.stream.appendView(data, view)
	// Large views are rare: their memory is not worth keeping.
	const keptCells, keptEntities = 1024, 32
	if len(view.Ground) > keptCells || len(view.Entities) > keptEntities {
		w.reused, w.room = View{}, room{}
	}
	return data
}

// AppendFull implements game.CompactWatcher.
func (w *watcher) AppendFull(data []byte) []byte {
	view := new(View)
	w.match.newWatcher(w.side).fill(view)
	// The next Moves go on from where units were shown.
	for i := range view.Entities {
		if e := &view.Entities[i]; int(e.ID) < len(w.shown.place) && w.shown.place[e.ID] != 0 {
			last := &w.shown.entities[w.shown.place[e.ID]-1]
			e.X, e.Y = int32(last.x.shown), int32(last.y.shown)
		}
	}
	return w.stream.appendView(data, view)
}

// room holds what the items of one view point to.
type room struct {
	cells  []Cell
	tasks  []Task
	kinds  []Kind
	places [][2]int32
}

// keep copies an item to the end of a list of the room.
func keep[T any](list *[]T, item T) *T {
	*list = append(*list, item)
	return &(*list)[len(*list)-1]
}

// keepAll is keep for several items. It gives nil for none.
func keepAll[T any](list *[]T, items []T) []T {
	start := len(*list)
	*list = append(*list, items...)
	return keptSince(*list, start)
}

// keptSince gives the end of a list, or nil, such that an append to it leaves the list alone.
func keptSince[T any](list []T, start int) []T {
	if start == len(list) {
		return nil
	}
	return list[start:len(list):len(list)]
}
