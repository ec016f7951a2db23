package choice

import "slices"

// The passes address choices by position, because every success replaces the record.

// edit tries best with one scope replaced.
func (s *shrinker) edit(scope *Record, with Record) bool {
	old := *scope
	*scope = with
	defer func() { *scope = old }()
	return s.try()
}

func (s *shrinker) listAt(scope, index int) (list, bool) {
	if scope >= len(s.scopes) || index >= len(s.scopes[scope].lists) {
		return nil, false
	}
	return s.scopes[scope].lists[index], true
}

func (s *shrinker) setElements(scope, index int, elements []*Record) bool {
	with := *s.scopes[scope]
	with.lists = slices.Clone(with.lists)
	with.lists[index] = elements
	return s.edit(s.scopes[scope], with)
}

// dropElements deletes runs of list elements, long runs first. A list that falls
// below its minimum is filled up with plain elements by the replay.
func (s *shrinker) dropElements() {
	for scope := 0; scope < len(s.scopes); scope++ {
		for index := 0; ; index++ {
			l, ok := s.listAt(scope, index)
			if !ok {
				break
			}
			for size := len(l); size > 0 && !s.spent(); size /= 2 {
				s.dropRuns(scope, index, size)
			}
		}
	}
}

// dropRuns works from the end, where deleting renumbers nothing that stays.
func (s *shrinker) dropRuns(scope, index, size int) {
	l, _ := s.listAt(scope, index)
	for end := len(l); end > 0; end -= size {
		l, _ = s.listAt(scope, index)
		end = min(end, len(l))
		if end > 0 {
			s.setElements(scope, index, slices.Delete(slices.Clone(l), max(end-size, 0), end))
		}
	}
}

type place struct{ scope, index int }

func (s *shrinker) numberAt(p place) *number {
	if p.scope >= len(s.scopes) || p.index >= len(s.scopes[p.scope].ints) {
		return nil
	}
	return &s.scopes[p.scope].ints[p.index]
}

func (s *shrinker) lowerEach() {
	for scope := 0; scope < len(s.scopes); scope++ {
		if s.edit(s.scopes[scope], Record{lists: s.scopes[scope].lists}) {
			continue
		}
		for p := (place{scope, 0}); s.numberAt(p) != nil; p.index++ {
			s.lower(p)
		}
	}
}

// lowerEqualTogether serves failures that need two choices to be the same.
func (s *shrinker) lowerEqualTogether() {
	groups := map[number][]place{}
	var order []number
	for scope, r := range s.scopes {
		for index, n := range r.ints {
			groups[n] = append(groups[n], place{scope, index})
			if len(groups[n]) == 2 {
				order = append(order, n)
			}
		}
	}
	for _, n := range order {
		s.lower(groups[n]...)
	}
}

// lower tries the two lowest values and then bisects. Bisecting pays only if the
// failure holds on a range, which one of the two values just below shows.
func (s *shrinker) lower(places ...place) {
	n := s.numberAt(places[0])
	if n == nil {
		return
	}
	passing, failing := n.lo, n.value
	if failing == passing || s.set(places, passing) {
		return
	}
	passing++
	if failing == passing || s.set(places, passing) {
		return
	}
	half := func() int { return passing + int((uint64(failing)-uint64(passing))/2) }
	for _, value := range []int{half(), failing - 1, failing - 2} {
		if value <= passing || !s.set(places, value) {
			continue
		}
		for failing = value; half() != passing; {
			if s.set(places, half()) {
				failing = half()
			} else {
				passing = half()
			}
		}
		return
	}
}

func (s *shrinker) set(places []place, value int) bool {
	for _, p := range places {
		if n := s.numberAt(p); n != nil {
			defer func(old int) { n.value = old }(n.value)
			n.value = value
		}
	}
	return s.try()
}
