package inventory

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

// call is a caller that was answered by an instance, whose first letter names its service, some time after now.
type call struct {
	caller, instance string
	after            int64
}

func (s *Store) seeCalls(address string, calls ...call) {
	for _, c := range calls {
		s.SeeAlias(Dial{c.caller, address}, Alias{c.instance[:1], c.instance}, now+c.after)
	}
}

// answers lists the instances that the callers x, y and z reach, with "-" for none.
func answers(address string, resolve func(Dial) (Alias, bool)) string {
	var all []string
	for _, caller := range []string{"x", "y", "z"} {
		if alias, ok := resolve(Dial{caller, address}); ok {
			all = append(all, alias.Instance)
		} else {
			all = append(all, "-")
		}
	}
	return strings.Join(all, " ")
}

func TestAliases(t *testing.T) {
	const host = "10.0.0.1:80"
	for name, c := range map[string]struct {
		address string
		calls   []call
		want    string
	}{
		"unknown":                 {host, nil, "- - -"},
		"one service":             {host, []call{{"x", "a1", 0}}, "a1 a1 a1"},
		"a new instance":          {host, []call{{"x", "a2", 0}, {"x", "a1", 15 * second}}, "a1 a1 a1"},
		"a late old instance":     {host, []call{{"x", "a1", 0}, {"x", "a2", -hour}}, "a1 a1 a1"},
		"loopback":                {"localhost:80", []call{{"x", "a1", 0}, {"y", "b1", hour}}, "a1 b1 -"},
		"ingress":                 {host, []call{{"x", "a1", 0}, {"y", "b1", second}}, "a1 b1 -"},
		"ingress, one caller":     {host, []call{{"x", "a1", 0}, {"x", "b1", second}, {"y", "b1", second}}, "- b1 -"},
		"ingress, a rare service": {host, []call{{"x", "b1", 0}, {"x", "a1", minute}, {"x", "b2", 90 * second}, {"x", "b2", hour}}, "- - -"},
		"ingress, found late":     {host, []call{{"x", "a1", 0}, {"x", "b1", hour}, {"x", "a1", 2 * hour}}, "- - -"},
		"ingress, no longer":      {host, []call{{"x", "b1", 0}, {"x", "a1", minute}, {"x", "b1", 25 * hour}}, "b1 b1 b1"},
		"moved":                   {host, []call{{"x", "a1", 0}, {"y", "b1", 2 * minute}}, "b1 b1 b1"},
		"moved just now":          {host, []call{{"x", "a1", 0}, {"x", "b1", 30 * second}}, "- - -"},
		"moved a while ago":       {host, []call{{"x", "a1", 0}, {"x", "b1", 30 * second}, {"x", "b1", 2 * minute}}, "b1 b1 b1"},
		"moved, with late data":   {host, []call{{"x", "b1", hour}, {"x", "a1", 0}}, "b1 b1 b1"},
		"moved and back":          {host, []call{{"x", "a1", 0}, {"y", "a1", 0}, {"x", "b1", hour}, {"x", "a2", 2 * hour}}, "a2 a2 a2"},
		"overlong":                {strings.Repeat("h", maxAddressLength+1), []call{{"x", "a1", 0}}, "- - -"},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t, DefaultConfig())
			var atOnce, restarted string
			n.Analyse(func() {
				n.seeCalls(c.address, c.calls...)
				atOnce = answers(c.address, n.Alias)
			})
			require.Equal(t, c.want, atOnce)

			other := n.beside(t)
			other.Analyse(func() { restarted = answers(c.address, other.Alias) })
			require.Equal(t, c.want, restarted)

			found, err := n.FindAliases(t.Context(), []Dial{{"x", c.address}, {"y", c.address}, {"z", c.address}, {"x", "elsewhere:80"}})
			require.NoError(t, err)
			require.Equal(t, c.want, answers(c.address, func(d Dial) (Alias, bool) { alias, ok := found[d]; return alias, ok }))
		})
	}
}

func TestRefreshAddsWhatOtherNodesSaw(t *testing.T) {
	n := start(t, DefaultConfig())
	other := n.beside(t)
	n.Analyse(func() {})
	other.Analyse(func() {
		other.seeCalls("new:80", call{"x", "a1", 0})
		other.seeCalls("late:80", call{"x", "a1", -2 * hour})
		other.seeCalls("both:80", call{"x", "a1", 0})
	})
	var got []string
	look := func() {
		got = []string{answers("new:80", n.Alias), answers("late:80", n.Alias), answers("both:80", n.Alias)}
	}
	n.Clock.Advance(10 * time.Second)
	n.Analyse(look)
	require.Equal(t, []string{"a1 a1 a1", "- - -", "a1 a1 a1"}, got)

	other.Analyse(func() { other.seeCalls("both:80", call{"x", "a1", minute}) })
	n.Clock.Advance(reloadInterval)
	var err error
	n.Analyse(func() {
		n.seeCalls("both:80", call{"x", "a2", 2 * minute})
		// The stored claim is now older than the one in memory.
		n.aliases.known["both:80"].loaded, n.aliases.reloaded = 0, time.Time{}
		err = n.aliases.refresh(t.Context())
	})
	require.NoError(t, err)
	n.Analyse(look)
	require.Equal(t, []string{"a1 a1 a1", "a1 a1 a1", "a2 a2 a2"}, got)
}

func TestUnreadableRowDoesNotStopAnalysis(t *testing.T) {
	n := start(t, DefaultConfig())
	require.NoError(t, n.Backend.Update(t.Context(), n.aliases.table.Model, []storage.ID{{Key: "host:80"}}, func(int, *storage.Row) (*storage.Row, error) {
		return &storage.Row{Time: now, Body: []byte{99}}, nil
	}))
	other := n.beside(t)
	other.Analyse(func() { other.seeCalls("host:80", call{"x", "a1", 0}) })
	require.Equal(t, 1, other.Dropped("unreadable_row"))
}

func TestLoadBalancerIsNotRewrittenForEveryCall(t *testing.T) {
	s := unstored()
	s.seeCalls("vip:80", call{"x", "a0", 0})
	s.drain()
	for i := range int64(9) {
		s.seeCalls("vip:80", call{"x", fmt.Sprint("a", i), i * second})
	}
	require.Empty(t, s.drain())
}
