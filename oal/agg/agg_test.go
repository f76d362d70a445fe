package agg_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/agg/aggtest"
)

// add gives any state a sample, with its other inputs derived from the value.
func add(state agg.State, v int64) {
	label := strconv.FormatInt(v%70, 10)
	switch s := state.(type) {
	case interface{ Add() }:
		s.Add()
	case interface{ Add(int64) }:
		s.Add(v)
	case interface{ Add(float64) }:
		s.Add(float64(v) / 4) // quarters add up exactly in any order
	case interface{ Add(int64, int64) }:
		s.Add(v, 10)
	case *agg.Latest:
		s.Observe(v, v%7)
	case *agg.ByLabels:
		s.Observe([]agg.Label{{Key: "k", Value: label}}, v, v%7)
	case agg.Buckets:
		s.Observe(nil, v%7, v)
	case *agg.BucketPercentile:
		s.Want([]byte{byte(v & 63)})
		s.Observe([]agg.Label{{Key: "k", Value: label}}, v%7, v)
	case *agg.LabelCount:
		s.Add(label, 20)
	case *agg.LabelAvg:
		s.Add(label, v)
	case *agg.Percent:
		s.Add(v > 0)
	case *agg.Rate:
		s.Add(v == 1, v > 2)
	case *agg.Apdex:
		s.Add(max(v, -v), 500, v >= 0)
	case *agg.Histogram:
		s.Add(v, 100, 20)
	default:
		panic(fmt.Sprintf("no sample for %T", state))
	}
}

func stateOf(f agg.Function, values ...int64) agg.State {
	state := f.New()
	for _, v := range values {
		add(state, v)
	}
	return state
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		function agg.Function
		values   []int64
		want     string
	}{
		{agg.FuncCount, []int64{7, 7, 7}, "3"},
		{agg.FuncSum, []int64{7, -2}, "5"},
		{agg.FuncLongAvg, []int64{10, 11}, "10"},
		{agg.FuncLongAvg, []int64{-10, -11}, "-10"},
		{agg.FuncDoubleAvg, []int64{7, 10}, "2"},
		{agg.FuncMax, []int64{-5, -2}, "-2"},
		{agg.FuncMin, []int64{5, 2, 9}, "2"},
		{agg.FuncMaxDouble, []int64{3, 11}, "2"},
		{agg.FuncMinDouble, []int64{7, 11}, "1"},
		{agg.FuncPercent, []int64{1, 1, 0}, "6666"},
		{agg.FuncRate, []int64{1, 2, 2, 3, 3, 3}, "3333"},
		{agg.FuncRate, []int64{1, 1, 3}, "20000"},
		{agg.FuncRate, []int64{1}, "0"},
		{agg.FuncApdex, []int64{0, 100, 500, 501, 2000, 2001, -100}, "5714"},
		{agg.FuncPercentile, []int64{3, 12, 18, 25, 47, 47, 90, 130, 255, 1009}, "50=40 75=130 90=250 95=1000 99=1000"},
		{agg.FuncPercentile, []int64{9, 29, 35}, "50=20 75=20 90=30 95=30 99=30"},
		{agg.FuncPercentile, []int64{-9}, "50=-10 75=-10 90=-10 95=-10 99=-10"},
		{agg.FuncPercentile, slices.Repeat([]int64{4}, 1000), "50=0 75=0 90=0 95=0 99=0"},
		{agg.FuncQuantile, slices.Repeat([]int64{4}, 1000), "50=4 75=4 90=4 95=4 99=4"},
		{agg.FuncQuantile, []int64{9, 29, 35}, "50=29 75=35 90=35 95=35 99=35"},
		{agg.FuncIndexedPercentile, []int64{9, 29, 35}, "0=20 1=20 2=30 3=30 4=30"},
		{agg.FuncDistinct, []int64{10, 2, 10}, "2=1 10=2"},
		{agg.FuncMeterAvg, []int64{0, 1}, "1"},
		{agg.FuncLatest, []int64{6, 13, 700}, "13"},
		{agg.FuncMaxByLabels, []int64{71, 1, 2}, "1=71 2=2"},
		{agg.FuncSumBuckets, []int64{9, 1, 2}, "1=1 2=11"},
		{agg.FuncLabelCount, []int64{1, 2, 1}, "1=2 2=1"},
	} {
		require.Equal(t, c.want, aggtest.Format(stateOf(c.function, c.values...).Result(1)), "%s of %v", c.function, c.values)
	}
}

func TestLongerBucketsComputeFromTheState(t *testing.T) {
	calls := stateOf(agg.FuncCPM, make([]int64, 119)...)
	require.Equal(t, []int64{119, 1, 0}, []int64{calls.Result(1).Value, calls.Result(60).Value, calls.Result(1440).Value})

	hour := stateOf(agg.FuncLongAvg, 10, 11)
	require.NoError(t, hour.Merge(stateOf(agg.FuncLongAvg, 100).Encode(nil)))
	require.EqualValues(t, 40, hour.Result(60).Value)
}

func TestApdexHasNoLowerBound(t *testing.T) {
	var apdex agg.Apdex
	apdex.Add(-1, 500, true)
	require.EqualValues(t, 10000, apdex.Result(1).Value)
}

func TestHistogramListsEveryBucket(t *testing.T) {
	series := stateOf(agg.FuncHistogram, 0, 99, 100, 2500).Result(1).Series
	require.Len(t, series, 21)
	for i, s := range series {
		want := map[int]int64{0: 2, 1: 1, 20: 1}[i]
		require.Equal(t, agg.Series{Labels: []agg.Label{{Key: "_", Value: strconv.Itoa(i * 100)}}, Value: want}, s)
	}
}

func TestLabelAvgRoundsASmallMeanUp(t *testing.T) {
	var mean agg.LabelAvg
	mean.Add("a", 0)
	mean.Add("a", 1)
	mean.Add("b", 5)
	mean.Add("b", 6)
	require.Equal(t, "a=1 b=5", aggtest.Format(mean.Result(1)))
	require.Equal(t, "n", mean.Result(1).Series[0].Labels[0].Key)
}

func TestLabelsPastTheLimitArePooled(t *testing.T) {
	var count agg.LabelCount
	for _, label := range []string{"d", "c", "a,b|", "d", "b", "b"} {
		count.Add(label, 2)
	}
	require.Equal(t, "a,b|=1 b=2 _other=3", aggtest.Format(count.Result(1)))

	var mean agg.LabelAvg
	for i := range 80 {
		mean.Add(strconv.Itoa(i), 1)
	}
	require.Len(t, mean.Result(1).Series, agg.DefaultLabelLimit+1)
}

func TestLabelSetsPastTheLimitArePooled(t *testing.T) {
	sums := agg.FuncSumByLabels.New().(*agg.ByLabels)
	for i := range agg.MaxLabelLimit + 5 {
		sums.Observe([]agg.Label{{Key: "k", Value: strconv.Itoa(i)}}, 2, 0)
	}
	series := sums.Result(1).Series
	require.Len(t, series, agg.MaxLabelLimit+1)
	require.Contains(t, series, agg.Series{Labels: []agg.Label{{Key: agg.OtherLabel, Value: agg.OtherLabel}}, Value: 10})
}

func TestPercentileRankIsExactInLargeRows(t *testing.T) {
	values := append(make([]int64, 335560), slices.Repeat([]int64{10}, 338950-335560)...)
	require.EqualValues(t, 10, stateOf(agg.FuncPercentile, values...).Result(1).Series[4].Value)
}

func TestQuantileIsWithinOnePercent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		values := make([]int64, 1+random.IntN(500))
		for i := range values {
			values[i] = random.Int64N(1 << (1 + random.IntN(40)))
		}
		series := stateOf(agg.FuncQuantile, values...).Result(1).Series
		slices.Sort(values)
		for i, rank := range []float64{50, 75, 90, 95, 99} {
			exact := values[int(math.Ceil(float64(len(values))*rank/100))-1]
			require.InDelta(t, exact, series[i].Value, float64(exact)/100)
		}
	}
}

func TestStatesMergeInAnyOrderAndRoundTrip(t *testing.T) {
	for _, f := range append(agg.Functions(), agg.MeterFunctions()...) {
		for seed := range uint64(50) {
			random := rand.New(rand.NewPCG(seed, 0))
			whole, parts := f.New(), []agg.State{f.New(), f.New(), f.New(), f.New(), f.New()}
			for range random.IntN(200) {
				v := random.Int64N(3000) - 200
				add(whole, v)
				add(parts[random.IntN(len(parts))], v)
			}
			for len(parts) > 1 {
				random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
				require.NoError(t, parts[1].Merge(parts[0].Encode(nil)))
				parts = parts[1:]
			}
			merged, encoded := parts[0], whole.Encode(nil)
			require.Equal(t, encoded, merged.Encode(nil), "%s, seed %d", f, seed)

			merged.Reset()
			require.Equal(t, f.New().Encode(nil), merged.Encode(nil), "%s, seed %d", f, seed)
			require.NoError(t, merged.Merge(encoded))
			require.Equal(t, whole.Result(1), merged.Result(1), "%s, seed %d", f, seed)
		}
	}
}

func TestMalformedEncodingsChangeNothing(t *testing.T) {
	for _, f := range append(agg.Functions(), agg.MeterFunctions()...) {
		state := stateOf(f, 1, 300, 7000)
		good := state.Encode(nil)
		for _, bad := range [][]byte{{0x80}, append(slices.Clone(good), 0x80), slices.Repeat([]byte{0xff}, 30)} {
			require.ErrorIs(t, state.Merge(bad), agg.ErrMalformed, "%s, % x", f, bad)
			require.Equal(t, good, state.Encode(nil), f.String())
		}
	}
}

func FuzzMerge(f *testing.F) {
	for _, function := range append(agg.Functions(), agg.MeterFunctions()...) {
		f.Add(uint8(function), stateOf(function, 1, 300, 7000).Encode(nil))
	}
	f.Fuzz(func(t *testing.T, number uint8, encoded []byte) {
		state, again := agg.Function(number).New(), agg.Function(number).New()
		if state == nil {
			return
		}
		if state.Merge(encoded) != nil {
			require.Equal(t, again.Encode(nil), state.Encode(nil))
			return
		}
		require.NoError(t, again.Merge(state.Encode(nil)))
		require.Equal(t, state.Result(1), again.Result(1))
	})
}
