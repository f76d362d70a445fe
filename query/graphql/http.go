package graphql

import (
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"

	gql "github.com/graph-gophers/graphql-go"
	gqlerrors "github.com/graph-gophers/graphql-go/errors"
	"github.com/labstack/echo/v4"
)

type request struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
}

// serve answers 200 to every request that it can read, because UIs show the errors of no other reply.
func (p *Provider) serve(c echo.Context) error {
	var req request
	if err := json.NewDecoder(c.Request().Body).Decode(&req); err != nil {
		refusal := gqlerrors.Errorf(`the body must be JSON such as {"query": "{version}"}: %s`, err)
		return c.JSON(http.StatusBadRequest, gql.Response{Errors: []*gqlerrors.QueryError{refusal}})
	}
	if err := p.core.Installed(); err != nil {
		return c.JSON(http.StatusServiceUnavailable, gql.Response{Errors: []*gqlerrors.QueryError{gqlerrors.Errorf("%s", err)}})
	}
	response := p.schema.Exec(c.Request().Context(), req.Query, req.OperationName, req.Variables)
	if len(response.Errors) > 0 {
		for _, err := range response.Errors {
			explain(err)
		}
		return c.JSON(http.StatusOK, response)
	}

	// The data is JSON already and may be megabytes, which an encoder would check and copy again.
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	body := net.Buffers{[]byte(`{"data":`), response.Data, []byte("}\n")}
	_, err := body.WriteTo(c.Response())
	return err
}

// explain classifies an error under the names that SkyWalking's GraphQL engine uses.
func explain(err *gqlerrors.QueryError) {
	class := "ValidationError"
	switch {
	case errors.Is(err, gql.ErrTooManySelections):
		class = "ExecutionAborted"
		err.Message += ": split it, or raise maxQueryComplexity"
	case err.Path != nil:
		class = "DataFetchingException"
	case strings.HasPrefix(err.Message, "syntax error"):
		class = "InvalidSyntax"
	}
	err.Extensions = map[string]any{"classification": class}
}
