package naming_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/naming"
)

func settings() naming.Config {
	return naming.Config{ServiceNameMaxLength: 8, InstanceNameMaxLength: 4, EndpointNameMaxLength: 40, MaxEndpoints: 10, OpenAPI: true}
}

func load(t testing.TB, cfg naming.Config, contents map[string]string) (*naming.Names, error) {
	folder := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	files, err := config.Load(folder, func(string) (string, bool) { return "", false })
	require.NoError(t, err)
	return naming.Load(cfg, files)
}

func names(t testing.TB, contents map[string]string) *naming.Names {
	n, err := load(t, settings(), contents)
	require.NoError(t, err)
	return n
}

func at(minutes int) int64 { return 1_800_000_000_000 + int64(minutes)*time.Minute.Milliseconds() }

func TestLimits(t *testing.T) {
	n := names(t, nil)
	require.Equal(t, " Service", n.Service(" Service name"))
	require.Equal(t, "支付服务", n.Instance("支付服务一"))
	require.Equal(t, "abc?", n.Instance("abc😀"))
	require.Equal(t, strings.Repeat("e", 40), n.Endpoint("s", strings.Repeat("e", 41), at(0)))
	require.NoError(t, settings().Validate())
	require.ErrorContains(t, naming.Config{}.Validate(), "endpointNameMaxLength: want at least 1")
}

func TestCutCountsUTF16(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, limit := rapid.StringOf(rapid.RuneFrom([]rune("aé支😀"))).Draw(t, "text"), rapid.IntRange(1, 12).Draw(t, "limit")
		units := utf16.Encode([]rune(text))
		want := strings.ReplaceAll(string(utf16.Decode(units[:min(limit, len(units))])), "\uFFFD", "?")
		require.Equal(t, want, naming.Cut(text, limit))
	})
}

func rules() map[string]string {
	return map[string]string{
		"endpoint-name-grouping.yml": `
grouping:
  - service-name: shop
    rules: ["/prod/{var}/info", "/prod/new/{var}/x", "/prod/{var}", "/prod/top", "/a/{var}/c", "/a/b/{var}", "/{var}/orders"]
  - service-name: a-very-long-name
    rules: ["GET:/u/{var}/"]`,
		"openapi-definitions/shop/api.yaml": "\uFEFF" + `openapi: 3.0.0
paths:
  x-note: text
  /items/{id}: {get: {responses: {200: {}}}, delete: {}, parameters: []}
  /items/top: {get: {}}
  /items/{id}/{part}: {get: {}}
  /items/{id}/price: {get: {}}
  /{tenant}/users: {get: {}}
  /files/{name}: {get: {}}
  /files/{name}.json: {get: {}}`,
		"openapi-definitions/custom.yml": `
x-sw-service-name: bank
x-sw-endpoint-name-match-rule: "<${METHOD}>:${PATH}"
x-sw-endpoint-name-format: "${PATH} ${METHOD}"
paths: {"/pay/{id}": {post: {}}}`,
		"openapi-definitions/README.md": "{",
	}
}

func TestGrouping(t *testing.T) {
	n := names(t, rules())
	const same = ""
	for _, c := range [][3]string{
		{"shop", "/prod/7", "/prod/{var}"},
		{"shop", "prod/7/", "/prod/{var}"},
		{"shop", "/prod/top", "/prod/top"},
		{"shop", "/prod/new/info", "/prod/{var}/info"},
		{"shop", "/prod/new/7/x", "/prod/new/{var}/x"},
		{"shop", "/a/b/c", "/a/{var}/c"},
		{"shop", "GET:/prod/7", same},
		{"shop", "GET:/orders", same},
		{"shop", "/prod/7/8", same},
		{"shop", "/", same},
		{"other", "/prod/7", same},
		{"a-very-l", "GET:/u/7", "GET:/u/{var}/"},
		{"shop", "DELETE:/items/7", "DELETE:/items/{id}"},
		{"shop", "PUT:/items/7", same},
		{"shop", "GET:/items/", same},
		{"shop", "GET:/items/top", "GET:/items/top"},
		{"shop", "GET:/items/7/price", "GET:/items/{id}/price"},
		{"shop", "GET:/items/7/size", "GET:/items/{id}/{part}"},
		{"shop", "GET:/acme/users", "GET:/{tenant}/users"},
		{"shop", "GET:/files/a.json", "GET:/files/{name}.json"},
		{"shop", "GET:/files/a-json", "GET:/files/{name}"},
		{"bank", "<POST>:/pay/7", "/pay/{id} POST"},
	} {
		got, matched := n.Group(c[0], c[1])
		require.Equal(t, c[2] != same, matched, c)
		if !matched {
			c[2] = c[1]
		}
		require.Equal(t, c[2], got)
	}

	off := settings()
	off.OpenAPI = false
	n, err := load(t, off, rules())
	require.NoError(t, err)
	require.Equal(t, "GET:/items/7", n.Endpoint("shop", "GET:/items/7", at(0)))
}

func TestBadRules(t *testing.T) {
	for _, c := range [][3]string{
		{"endpoint-name-grouping.yml", "grouping:\n  - rules: [/a]", ":2: grouping[0].service-name"},
		{"endpoint-name-grouping.yml", "grouping:\n  - service: a", `nearest is "service-name"`},
		{"openapi-definitions/a.yaml", "paths: {}", "a.yaml: names no service"},
		{"openapi-definitions/s/a.yaml", "paths: [", "a.yaml: yaml: line 1"},
	} {
		_, err := load(t, settings(), map[string]string{c[0]: c[1]})
		require.ErrorContains(t, err, c[2])
	}
}

// word makes a different word of each number.
func word(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(n))
}

// flood sends 50 names that never come again and cannot be folded, and counts those that were kept.
func flood(n *naming.Names, minute int) (kept int) {
	for i := range 50 {
		if n.Endpoint("shop", "/"+word(minute)+"-"+word(i), at(minute)) != naming.Abandoned {
			kept++
		}
	}
	return kept
}

func TestIDsFoldPastTheLimit(t *testing.T) {
	n := names(t, nil)
	for i := range 10 {
		name := fmt.Sprint("/orders/", i)
		require.Equal(t, name, n.Endpoint("shop", name, at(0)))
	}
	for name, want := range map[string]string{
		"/orders/3":                          "/orders/3",
		"/orders/123":                        "/orders/{var}",
		"/orders/77":                         "/orders/{var}",
		"GET:/users/0b9e4c1a-77aa-4c/events": "GET:/users/{var}/events",
		"/mail/ann@example.org":              "/mail/{var}",
		"/find?id=5&sort=asc":                "/find?id={var}&sort=asc",
		"/checkout":                          "/checkout",
		"/api/v2/oauth2/sha256":              "/api/v2/oauth2/sha256",
	} {
		require.Equal(t, want, n.Endpoint("shop", name, at(0)))
	}
	require.Equal(t, "/orders/123", n.Endpoint("other", "/orders/123", at(0)))
}

func TestAFloodOfIDsLeavesFewEndpoints(t *testing.T) {
	cfg := settings()
	cfg.MaxEndpoints = 3000
	n, err := load(t, cfg, nil)
	require.NoError(t, err)
	endpoints := map[string]int{}
	for i := range 100_000 {
		endpoints[n.Endpoint("shop", fmt.Sprint("/orders/", i), at(i/500))]++
		endpoints[n.Endpoint("shop", "GET:/users/"+word(i)+"/posts/"+word(7*i), at(i/500))]++
	}
	require.Less(t, len(endpoints), 3300)
	require.NotContains(t, endpoints, naming.Abandoned)
	require.Greater(t, endpoints["GET:/users/{var}/posts/{var}"], 98_000)
	require.Equal(t, "GET:/checkout", n.Endpoint("shop", "GET:/checkout", at(200)))
}

func TestEstablishedEndpointsOutlastAFlood(t *testing.T) {
	n := names(t, rules())
	n.Endpoint("shop", "/nightly", at(-60))
	n.Endpoint("shop", "/cart", at(0))
	require.Equal(t, 18, flood(n, 0))
	require.Zero(t, flood(n, 9))
	require.Equal(t, naming.Abandoned, n.Endpoint("shop", "/checkout", at(9)))
	require.Equal(t, "/checkout", n.Endpoint("shop", "/checkout", at(9)), "it is called again")
	require.Equal(t, "/prod/{var}", n.Endpoint("shop", "/prod/7", at(9)))
	require.Equal(t, "/new", n.Endpoint("other", "/new", at(9)))
	require.Equal(t, "/cart", n.Endpoint("shop", "/cart", at(9)))

	for minute := 10; minute < 24*60; minute += 10 {
		require.Equal(t, 10, flood(n, minute))
	}
	for _, name := range []string{"/cart", "/nightly"} {
		require.Equal(t, name, n.Endpoint("shop", name, at(24*60-10)))
	}
	require.Equal(t, naming.Abandoned, n.Endpoint("shop", "/"+word(1400)+"-a", at(24*60-10)), "its place was freed")

	flood(n, 9*24*60)
	require.Equal(t, naming.Abandoned, n.Endpoint("shop", "/cart", at(9*24*60)), "idle for over a week")
}

func TestInventoryEstablishesEndpoints(t *testing.T) {
	n := names(t, nil)
	for i := range 1000 {
		n.Establish("shop", fmt.Sprint("/junk/", i), at(-5), at(-5))
		if i == 500 {
			n.Establish("shop", "/cart", at(-600), at(-30))
		}
	}
	require.Equal(t, 10, flood(n, 0))
	require.Equal(t, "/cart", n.Endpoint("shop", "/cart", at(0)))
}

func TestServicesTogetherAreBounded(t *testing.T) {
	n := names(t, nil)
	n.Endpoint("shop", "/cart", at(0))
	n.Endpoint("shop", "/cart", at(1))
	for i := range 100_000 {
		n.Endpoint(fmt.Sprint(i), "/", at(1))
	}
	require.Equal(t, naming.Abandoned, n.Endpoint("late", "/", at(1)))
	require.Equal(t, "/cart", n.Endpoint("shop", "/cart", at(1)))
	require.Equal(t, "/", n.Endpoint("late", "/", at(10)))
}

func BenchmarkEndpoint(b *testing.B) {
	n := names(b, rules())
	for _, c := range [][3]string{{"no rules", "other", "GET:/cart"}, {"OpenAPI", "shop", "GET:/items/7/price"}} {
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				n.Endpoint(c[1], c[2], at(0))
			}
		})
	}
}
