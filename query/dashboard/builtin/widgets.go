package builtin

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/windhover-apm/windhover/oal/entity"
)

// The grid is 24 columns wide, and its lines are 20 pixels high.
const (
	gridWidth    = 24
	cardHeight   = 5
	chartHeight  = 13
	listHeight   = 28
	panelHeight  = 42
	tabBarHeight = 3
)

// row is widgets that share the width evenly.
type row []item

func place(rows []row) (items []item) {
	for _, r := range rows {
		top := height(items)
		for i, widget := range r {
			widget.X, widget.Y = i*gridWidth/len(r), top
			widget.W = (i+1)*gridWidth/len(r) - widget.X
			items = append(items, widget)
		}
	}
	return items
}

func height(items []item) (bottom int) {
	for _, widget := range items {
		bottom = max(bottom, widget.Y+widget.H)
	}
	return bottom
}

// number gives each item of a dashboard its own ID, the outer ones first.
// The UI files answers by it, and would show those for one tab in another whose widgets had the same IDs.
func number(items []item, next *int) {
	for i := range items {
		items[i].I = strconv.Itoa(*next)
		*next++
	}
	for _, frame := range items {
		for i, t := range frame.Tabs {
			frame.Tabs[i].Children = slices.Clone(t.Children) // dashboards share tabs
			number(frame.Tabs[i].Children, next)
		}
	}
}

func dashboard(layer entity.Layer, scope, name string, tabs ...tab) Dashboard {
	children := tabs[0].Children
	if len(tabs) > 1 {
		frame := item{Type: "Tab", Tabs: tabs}
		for _, t := range tabs {
			frame.H = max(frame.H, height(t.Children)+tabBarHeight)
		}
		children = place([]row{{frame}})
	}
	number(children, new(int))
	return Dashboard{Layer: layer.String(), Entity: scope, Name: name, IsRoot: scope == "All", Children: children}
}

// asDefault has other views open the dashboard, and sum up its entity with the given figures.
func (d Dashboard) asDefault(figures []column) Dashboard {
	d.IsDefault = true
	d.Expressions, d.ExpressionsConfig = totals(figures)
	return d
}

// withEvents puts a timeline of events, which starts folded, above the tabs. The UI cannot draw one inside a tab.
func (d Dashboard) withEvents() Dashboard {
	d.Children = place([]row{{{Type: "Event", H: chartHeight, EventAssociate: true}}, d.Children})
	number(d.Children, new(int))
	return d
}

func page(name string, rows ...row) tab { return tab{Name: name, Children: place(rows)} }

// panel is a tab that one of the UI's own views fills, such as Trace.
func panel(name, view string) tab { return page(name, row{{Type: view, H: panelHeight}}) }

// needs ties the tab to a metric that only some entities have.
func (t tab) needs(metric string) tab {
	t.Expression = "is_present(" + metric + ")"
	return t
}

func of(label, expression string) series { return series{Label: label, expression: expression} }

func widget(title string, h int, g graph, all ...series) item {
	w := item{Type: "Widget", H: h, Widget: caption{Title: title}, Graph: g, MetricConfig: all}
	for _, s := range all {
		w.Expressions = append(w.Expressions, s.expression)
	}
	return w
}

// lines marks each point, or one between two gaps could not be seen.
func lines(title string, all ...series) item {
	return widget(title, chartHeight, graph{Type: "Line", ShowSymbol: true, ShowXAxis: true, ShowYAxis: true}, all...)
}

func line(title, expression string) item { return lines(title, of(title, expression)) }

func bars(title string, all ...series) item {
	return widget(title, chartHeight, graph{Type: "Bar"}, all...)
}

// tracing offers the traces of a clicked point.
func (w item) tracing(status, order string) item {
	w.RelatedTrace = relatedTrace{EnableRelate: true, Status: status, QueryOrder: order}
	return w
}

// ranking lists the first ten by an expression, each of which opens the named dashboard.
func ranking(title, expression, opens string) item {
	w := widget(title, chartHeight, graph{Type: "TopList", Color: "blue"}, of(title, expression))
	w.ValueRelatedDashboard = opens
	return w
}

func highest(metric string) string { return fmt.Sprintf("top_n(%s, 10, des)", metric) }

// statements lists the slowest sampled statements, each of which opens its trace.
func statements(title, records string) item {
	w := widget(title, listHeight, graph{Type: "TopList", Color: "orange"}, of(title, fmt.Sprintf("top_n(%s, 20, des)", records)))
	w.RelatedTrace.RefIDType = "traceId"
	return w
}

// column is a figure for the whole time range, with the series behind it.
type column struct{ label, unit, total, trend string }

// mean is the column of a series' mean.
func mean(label, unit, trend string) column {
	return column{label, unit, "round(avg(" + trend + "), 2)", trend}
}

func totals(columns []column) (expressions []string, config []series) {
	for _, c := range columns {
		expressions, config = append(expressions, c.total), append(config, series{Label: c.label, Unit: c.unit})
	}
	return expressions, config
}

func cards(columns []column) (r row) {
	for _, c := range columns {
		style := graph{Type: "Card", FontSize: 24, TextAlign: "center", ShowUnit: true}
		r = append(r, widget(c.label, cardHeight, style, series{c.label, "\u00a0" + c.unit, c.total})) // the UI sets the unit flush against the number
	}
	return r
}

// list is a table of services, instances or endpoints, each of which opens the named dashboard.
func list(kind, opens string, columns []column) row {
	w := widget("", listHeight, graph{Type: kind + "List", DashboardName: opens, FontSize: 12, ShowGroup: kind == "Service"})
	w.Expressions, w.MetricConfig = totals(columns)
	for _, c := range columns {
		w.SubExpressions = append(w.SubExpressions, c.trend)
	}
	return row{w}
}
