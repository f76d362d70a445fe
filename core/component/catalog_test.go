package component_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/component"
)

func load(t testing.TB, own string) (*component.Catalog, error) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "component-libraries.yml"), []byte(own), 0o600))
	cfg, err := config.Load(folder, func(string) (string, bool) { return "", false })
	require.NoError(t, err)
	return component.Load(cfg)
}

func facts(c *component.Catalog, id int32) []any {
	return []any{c.Name(id), c.ServerName(id), c.Priority(id)}
}

func TestBuiltIn(t *testing.T) {
	c, err := load(t, "# nothing of our own\n")
	require.NoError(t, err)
	for id, want := range map[int32][]any{
		0:      {"Unknown", "Unknown", 0},
		14:     {"SpringMVC", "SpringMVC", 60},
		30:     {"Jedis", "Redis", 50},
		95:     {"spring-kafka-consumer", "kafka-consumer", 50},
		3005:   {"StackExchange.Redis", "Redis", 50},
		-1:     {"Unknown", "Unknown", 50},
		99_999: {"Unknown", "Unknown", 50},
	} {
		require.Equal(t, want, facts(c, id), id)
	}
}

func TestOwnFileExtendsTheCatalog(t *testing.T) {
	c, err := load(t, "\ufeff# Ours\r\n"+`
Component-Server-Mappings:
  house-cache: Redis
  Lettuce: Valkey
Unknown:
  id: 0
  language: All
house-cache:
  ID: 20001
  languages: Java,C#
  priority: 70
Valkey: {id: "20002", languages: [Go]}
Spring: {id: 14}
Jedis: {id: 30, priority: 5}
`)
	require.NoError(t, err)
	for id, want := range map[int32][]any{
		1:     {"Tomcat", "Tomcat", 50},
		14:    {"Spring", "Spring", 60},
		30:    {"Jedis", "Redis", 5},
		57:    {"Lettuce", "Valkey", 50},
		20001: {"house-cache", "Redis", 70},
	} {
		require.Equal(t, want, facts(c, id), id)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for own, want := range map[string]string{
		"a:\n  languages: Go\n":                       "component-libraries.yml: a.id: is missing",
		"a:\n":                                        "a.id: is missing",
		"a:\n  id: 1.5\n":                             `component-libraries.yml:2: a.id: want a whole number of 32 bits, not "1.5"`,
		"a:\n  id: 20001\n  priorty: 3\n":             "component-libraries.yml:3: a.priorty: unknown key",
		"a: {id: 20001}\nb: {id: 20001}\n":            "component-libraries.yml:2: b.id: 20001 is also the ID of a",
		"Component-Server-Mappings:\n  Jedis: Rdis\n": `component-libraries.yml:2: Component-Server-Mappings.Jedis: no component is named "Rdis"`,
		"a: 20001\n":                                  "component-libraries.yml:1: a: want lines of",
	} {
		_, err := load(t, own)
		require.ErrorContains(t, err, want)
	}
}

func BenchmarkLoad(b *testing.B) {
	cfg, err := config.Load("", func(string) (string, bool) { return "", false })
	require.NoError(b, err)
	for b.Loop() {
		_, err := component.Load(cfg)
		require.NoError(b, err)
	}
}
