// Package graphql serves SkyWalking's query API at POST /graphql.
//
// Each group of queries is a pair of files: NAME.graphql extends Query or Mutation, and NAME.go adds
// the methods to resolver. No list names the groups, so adding one changes no other file.
//
// Results are plain structs whose fields are named as in the schema. A nullable field is a pointer.
// Below the top level a method takes no context and returns no error, or the library would start a
// goroutine for every element of every list.
package graphql

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"runtime/debug"
	"strings"

	gql "github.com/graph-gophers/graphql-go"
	gqllog "github.com/graph-gophers/graphql-go/log"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/mqe"
	"github.com/windhover-apm/windhover/core/topology"
	"github.com/windhover-apm/windhover/query/dashboard"
)

//go:embed *.graphql
var schemaFiles embed.FS

const (
	// maxDepth leaves room for the introspection queries of tools, which nest deepest.
	maxDepth       = 20
	maxQueryLength = 1 << 20
)

// Config is query.graphql.
type Config struct {
	// MaxQueryComplexity is the most fields that one request may select.
	MaxQueryComplexity int `yaml:"maxQueryComplexity"`
	// EnableUpdateUITemplate lets administrators change dashboards.
	EnableUpdateUITemplate bool `yaml:"enableUpdateUITemplate"`
}

// Validate names the key that has a bad value.
func (c Config) Validate() error {
	if c.MaxQueryComplexity < 1 {
		return config.Invalid("maxQueryComplexity", "must be at least 1, not %d", c.MaxQueryComplexity)
	}
	return nil
}

// Provider is the provider graphql of the module query.
type Provider struct {
	module.Base

	core       *core.Core
	config     Config
	dashboards *dashboard.Store
	schema     *gql.Schema
}

// resolver has a method for each field of Query and Mutation.
type resolver struct {
	core       *core.Core
	mqe        *mqe.Engine
	topology   *topology.Reader
	config     Config
	dashboards *dashboard.Store
}

func (p *Provider) newResolver() *resolver {
	c := p.core
	return &resolver{
		config:     p.config,
		dashboards: p.dashboards,
		core:       c,
		mqe:        mqe.NewEngine(c.Metrics, c.Slow),
		topology:   &topology.Reader{Metrics: c.Metrics, Inventory: c.Inventory, Components: c.Components},
	}
}

// New reads the provider's settings and the dashboards of the configuration folder.
func New(c *core.Core) (*Provider, error) {
	p := &Provider{core: c}
	if err := c.Config.Decode("query", &p.config); err != nil {
		return nil, err
	}
	folder, err := dashboard.ReadFolder(c.Config)
	if err != nil {
		return nil, err
	}
	p.dashboards = dashboard.New(c.Streams, c.Backend, folder)
	return p, nil
}

// Prepare binds the schema to its resolvers and registers the route.
func (p *Provider) Prepare() error {
	text, err := schemaText()
	if err != nil {
		return err
	}
	p.schema, err = gql.ParseSchema(text, p.newResolver(),
		gql.UseFieldResolvers(), gql.UseStringDescriptions(), gql.DisableFieldSelections(),
		gql.MaxSelections(p.config.MaxQueryComplexity), gql.MaxDepth(maxDepth), gql.MaxQueryLength(maxQueryLength),
		gql.Logger(gqllog.LoggerFunc(p.logPanic)))
	if err != nil {
		return fmt.Errorf("bind the GraphQL schema: %w", err)
	}
	p.core.Servers.RegisterReadRoute(http.MethodPost, "/graphql", p.serve)
	return nil
}

func (p *Provider) logPanic(ctx context.Context, value any) {
	p.core.Log.ErrorContext(ctx, "a query panicked", "panic", value, "stack", string(debug.Stack()))
}

func schemaText() (string, error) {
	var text strings.Builder
	err := fs.WalkDir(schemaFiles, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := schemaFiles.ReadFile(name)
		text.Write(content)
		return err
	})
	return text.String(), err
}
