package graphql_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/entity"
)

func TestSlowStatements(t *testing.T) {
	n := start(t, nil)
	n.analyse(func() {
		db := entity.Service{Name: "db:5432", Virtual: true}
		n.Slow.Add(record.DatabaseStatement, db, record.Statement{Text: "SELECT 1", Latency: 300, Time: now, TraceID: "t1"})
		n.Slow.Add(record.DatabaseStatement, db, record.Statement{Text: "SELECT '<b>'", Latency: 900, Time: now, TraceID: "t2"})
	})
	const db = `{serviceName: "db:5432", normal: false}`
	const read = `readRecords(condition: {name: %q, parentEntity: %s, topN: 1, order: %s}, duration: $NOW) {name id value refId}`
	require.JSONEq(t, `[{"name": "SELECT '<b>'", "id": "t2", "value": "900", "refId": "t2"}]`, n.ask(read, record.DatabaseStatement, db, "DES"))
	require.JSONEq(t, `[{"name": "SELECT 1", "id": "t1", "value": "300", "refId": "t1"}]`, n.ask(read, record.DatabaseStatement, db, "ASC"))
	require.Equal(t, `[]`, n.ask(read, "no_such_record", db, "DES"))
	require.Equal(t, `[]`, n.ask(read, record.DatabaseStatement, `{serviceName: "db:5432"}`, "DES"))

	require.JSONEq(t, `{"type": "RECORD_LIST", "results": [{"values": [{"id": "SELECT '<b>'", "value": "900", "traceID": "t2", "owner": null}]}]}`,
		n.ask(`execExpression(expression: "top_n(top_n_database_statement, 1, des)", entity: %s, duration: $NOW) {type results {values {id value traceID owner {scope}}}}`, db))
}
