// Package admin serves a running node's store to oap export and oap import, and has their client.
package admin

import (
	"encoding/gob"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/archive"
	"github.com/windhover-apm/windhover/core/module"
)

// The routes carry the version of what they exchange.
const (
	describePath = "/admin/archive/v1/store"
	piecesPath   = "/admin/archive/v1/pieces"
	checkPath    = "/admin/archive/v1/check"
	loadPath     = "/admin/archive/v1/load"
)

// frame is one item in a stream of pieces. A failure comes too late for the status, so it travels here.
type frame struct {
	Piece   archive.Piece
	Failure string
}

// Provider serves the routes, all under the admin credential.
type Provider struct {
	module.Base
	// Store is the node's own.
	Store *archive.Local

	core *core.Core
}

// New returns the provider, which has no settings.
func New(c *core.Core) *Provider { return &Provider{Store: archive.NewLocal(c), core: c} }

// Prepare registers the routes.
func (p *Provider) Prepare() error {
	p.core.Servers.RegisterAdminRoute(http.MethodPost, describePath, func(c echo.Context) error {
		description, err := p.Store.Describe(c.Request().Context())
		return reply(c, description, err)
	})
	p.core.Servers.RegisterAdminRoute(http.MethodGet, piecesPath, p.pieces)
	p.core.Servers.RegisterAdminRoute(http.MethodPost, checkPath, withPiece(func(c echo.Context, data []byte) (any, error) {
		return nil, p.Store.Check(c.Request().Context(), data, c.QueryParam("related") == "true")
	}))
	p.core.Servers.RegisterAdminRoute(http.MethodPost, loadPath, withPiece(func(c echo.Context, data []byte) (any, error) {
		return p.Store.Load(c.Request().Context(), data)
	}))
	return nil
}

func (p *Provider) pieces(c echo.Context) error {
	var from int64
	if err := echo.QueryParamsBinder(c).Int64("from", &from).BindError(); err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, "from is not a time in milliseconds")
	}
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEOctetStream)
	encoder := gob.NewEncoder(c.Response())
	for piece, err := range p.Store.Pieces(c.Request().Context(), c.QueryParam("table"), from) {
		f := frame{Piece: piece}
		if err != nil {
			f.Failure = err.Error()
		}
		if err := encoder.Encode(f); err != nil {
			return err
		}
		c.Response().Flush()
	}
	return nil
}

func withPiece(handle func(echo.Context, []byte) (any, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		data, err := io.ReadAll(c.Request().Body)
		if err != nil {
			return err
		}
		answer, err := handle(c, data)
		return reply(c, answer, err)
	}
}

// reply names the cause of a failure, which an administrator may know.
func reply(c echo.Context, answer any, err error) error {
	if err != nil {
		return echo.NewHTTPError(http.StatusUnprocessableEntity, err.Error())
	}
	return c.JSON(http.StatusOK, answer)
}
