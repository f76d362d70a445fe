package mqe

// combine applies the operator to two results. A single value meets every point of the other side,
// an unlabelled series meets every labelled one, and labelled series meet their like.
func (o operator) combine(left, right Result) (Result, error) {
	if err := o.checkPairing(left, right); err != nil {
		return Result{}, err
	}
	if !rightLeads(left, right) {
		return pairUp(left, right, o.apply), nil
	}
	return pairUp(right, left, func(b, a Value) Value { return o.apply(a, b) }), nil
}

func (o operator) checkPairing(left, right Result) error {
	switch {
	case left.Type == Unknown || right.Type == Unknown:
		return misfit("%s cannot take a heat map", o)
	case left.Type.isList() && len(right.Series) > 1, right.Type.isList() && len(left.Series) > 1:
		return misfit("%s cannot pair a list with several series: select one by its labels", o)
	case left.Type == SingleValue || right.Type == SingleValue, left.Type == TimeSeries && right.Type == TimeSeries:
		return nil
	default:
		return misfit("%s cannot pair %s with %s", o, left.Type, right.Type)
	}
}

// rightLeads reports whether the right side gives the result its type and IDs.
func rightLeads(left, right Result) bool {
	if left.Type == right.Type {
		return right.labeled && !left.labeled
	}
	return left.Type == SingleValue
}

func pairUp(lead, other Result, apply func(lead, other Value) Value) Result {
	result := Result{Type: lead.Type, labeled: lead.labeled}
	switch {
	case lead.labeled && other.labeled:
		return pairByLabels(lead, other, apply)
	case other.labeled && !lead.Type.isList():
		result.labeled = true
		for _, s := range other.Series {
			result.Series = append(result.Series, Series{s.Labels, zip(lead.Series[0].Values, s.Values, apply)})
		}
	case lead.Type == SingleValue && !lead.labeled:
		return plain(SingleValue, apply(lead.Series[0].Values[0], other.Series[0].Values[0]))
	default:
		var partner []Value
		if len(other.Series) > 0 {
			partner = other.Series[0].Values
		}
		for _, s := range lead.Series {
			result.Series = append(result.Series, Series{s.Labels, zip(s.Values, partner, apply)})
		}
	}
	return result
}

func pairByLabels(lead, other Result, apply func(lead, other Value) Value) Result {
	partners := make(map[string][]Value, len(other.Series))
	for _, s := range other.Series {
		partners[setKey(s.Labels)] = s.Values
	}
	for i, s := range lead.Series {
		lead.Series[i].Values = zip(s.Values, partners[setKey(s.Labels)], apply)
	}
	return lead
}

// zip pairs values by position. A partner of one value serves for all, and one of none is all gaps.
func zip(lead, partner []Value, apply func(lead, other Value) Value) []Value {
	values := make([]Value, len(lead))
	for i, v := range lead {
		var other Value
		if len(partner) > 0 {
			other = partner[min(i, len(partner)-1)]
		}
		values[i] = v.with(apply(v, other))
	}
	return values
}
