package config_test

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
)

type gateway struct {
	Name string `yaml:"name"`
	Port *int   `yaml:"port"`
}

type gateways struct {
	Gateways []gateway      `yaml:"gateways"`
	Limits   map[string]int `yaml:"limits"`
	Level    slog.Level     `yaml:"level"`
}

func (g gateways) Validate() error {
	for i, each := range g.Gateways {
		if each.Name == "" {
			return config.Invalid(fmt.Sprintf("gateways[%d].name", i), "is missing")
		}
	}
	return nil
}

func TestAFileBringsItsFolder(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "prod.yml"), []byte("storage: {selector: memory}"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "gateways.yml"),
		[]byte("gateways: [{name: '${a}', port: 80}, {name: 7}]\nlimits: {A: 1, a: 2, 404: 3}\nlevel: WARN"), 0o600))
	c, err := config.Load(filepath.Join(dir, "prod.yml"), env{}.lookup)
	require.NoError(t, err)

	provider, err := c.Select("storage")
	require.NoError(t, err)
	require.Equal(t, "memory", provider)

	names, err := fs.Glob(c.FS(), "*.yml")
	require.NoError(t, err)
	require.Equal(t, []string{"gateways.yml", "prod.yml"}, names)
	require.Equal(t, filepath.Join(dir, "gateways.yml"), c.Path("gateways.yml"))

	got := gateways{Limits: map[string]int{"default": 500}}
	require.NoError(t, c.DecodeFile("gateways.yml", &got))
	require.Equal(t, gateways{
		Gateways: []gateway{{"${a}", new(80)}, {"7", nil}},
		Limits:   map[string]int{"default": 500, "A": 1, "a": 2, "404": 3},
		Level:    slog.LevelWarn,
	}, got)
}

func TestWithoutAFolderNoFileIsRead(t *testing.T) {
	c, err := load(t, nil, map[string]string{"gateways.yml": "level: ERROR"})
	require.NoError(t, err)
	got := gateways{Level: slog.LevelWarn}
	require.NoError(t, c.DecodeFile("absent.yml", &got))

	c, err = config.Load("", env{}.lookup)
	require.NoError(t, err)
	require.NoError(t, c.DecodeFile("gateways.yml", &got))
	require.Equal(t, gateways{Level: slog.LevelWarn}, got)
	names, err := fs.ReadDir(c.FS(), ".")
	require.NoError(t, err)
	require.Empty(t, names)
}

func TestMisnamedPathsAreErrors(t *testing.T) {
	_, err := load(t, nil, map[string]string{"application.yaml": ""})
	require.EqualError(t, err, "application.yaml is not read under that name: rename it to application.yml")
	_, err = config.Load("absent", env{}.lookup)
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestMistakesInOtherFiles(t *testing.T) {
	for text, want := range map[string]string{
		"gateways:\n- name: a\n  prot: 1": `g.yml:3: gateways[0]: unknown key "prot"; the nearest is "port"`,
		"gateways:\n- name: a\n- port: 1": `g.yml:3: gateways[1].name: is missing`,
		"gateways:\n  name: a":            `g.yml:2: gateways: want a list: [a, b], or lines that begin with "- "`,
		"limits:\n  a: 1s\n  b: x":        "g.yml:2: limits.a: want a whole number, not \"1s\"\ng.yml:3: limits.b: want a whole number, not \"x\"",
		"level: loud":                     `g.yml:1: level: slog: level string "loud": unknown name`,
	} {
		require.EqualError(t, config.DecodeBytes("g.yml", []byte(text), new(gateways)), want)
	}
}
