package mqe

// reducer names a way to make one value of many. All of them skip gaps.
type reducer string

func (r reducer) apply(values []Value) Value {
	var chosen Value
	var sum, count float64
	for _, v := range values {
		if !v.Valid {
			continue
		}
		sum += v.Number
		count++
		if !chosen.Valid || r == "latest" || r == "max" && v.Number > chosen.Number || r == "min" && v.Number < chosen.Number {
			chosen = v
		}
	}
	switch {
	case r == "sum":
		return number(sum)
	case r == "count":
		return number(count)
	case r == "avg" && count > 0:
		return number(sum / count)
	default:
		return chosen
	}
}

// reduce compiles avg(x), sum(x), count(x), max(x), min(x) and latest(x).
func reduce(args *arguments) evaluator {
	r := reducer(args.call.Name)
	return args.expression().then(func(x Result) (Result, error) {
		if r == "latest" && x.Type != TimeSeries {
			return Result{}, misfit("latest needs %s, not %s", TimeSeries, x.Type)
		}
		for i, s := range x.Series {
			x.Series[i].Values = []Value{r.apply(s.Values)}
		}
		if x.Type != Unknown {
			x.Type = SingleValue
		}
		return x, nil
	})
}
