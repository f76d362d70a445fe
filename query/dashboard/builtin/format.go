// Package builtin declares the dashboards that ship with the server.
//
// A dashboard is tabs of rows of widgets. The types of this file are the JSON that Booster UI reads,
// widgets.go builds and places them, and each other file declares the dashboards of one subject.
package builtin

import "slices"

// Dashboards builds all the dashboards. Their names are SkyWalking's, so that bookmarks and links to them keep working.
func Dashboards() []Dashboard {
	return slices.Concat(general(), database(), cache(), queue(), browser())
}

// Dashboard is a template's configuration.
type Dashboard struct {
	Layer  string `json:"layer"`
	Entity string `json:"entity"`
	Name   string `json:"name"`
	// IsRoot marks the dashboard that the menu opens.
	IsRoot bool `json:"isRoot"`
	// IsDefault marks the one that hierarchies and other layers' maps open, and whose Expressions they show.
	IsDefault         bool     `json:"isDefault"`
	Expressions       []string `json:"expressions,omitempty"`
	ExpressionsConfig []series `json:"expressionsConfig,omitempty"`
	Children          []item   `json:"children"`
}

// item is a cell of the grid.
type item struct {
	I    string `json:"i"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	W    int    `json:"w"`
	H    int    `json:"h"`
	Type string `json:"type"`

	Tabs  []tab `json:"children,omitempty"`
	Graph graph `json:"graph,omitzero"`

	Widget      caption  `json:"widget,omitzero"`
	Expressions []string `json:"expressions,omitempty"`
	// SubExpressions are the charts behind the cells of a list.
	SubExpressions        []string     `json:"subExpressions,omitempty"`
	MetricConfig          []series     `json:"metricConfig,omitempty"`
	RelatedTrace          relatedTrace `json:"relatedTrace,omitzero"`
	ValueRelatedDashboard string       `json:"valueRelatedDashboard,omitempty"`
	// EventAssociate has a clicked event mark its time on the charts.
	EventAssociate bool `json:"eventAssociate,omitempty"`

	topology
}

type tab struct {
	Name string `json:"name"`
	// Expression turns the tab off when it is 0.
	Expression string `json:"expression,omitempty"`
	Children   []item `json:"children"`
}

type caption struct {
	Title string `json:"title,omitempty"`
}

type graph struct {
	Type          string `json:"type,omitempty"`
	DashboardName string `json:"dashboardName,omitempty"`
	FontSize      int    `json:"fontSize,omitempty"`
	TextAlign     string `json:"textAlign,omitempty"`
	Color         string `json:"color,omitempty"`
	Depth         int    `json:"depth,omitempty"`
	ShowDepth     bool   `json:"showDepth,omitempty"`
	ShowGroup     bool   `json:"showGroup,omitempty"`
	ShowUnit      bool   `json:"showUnit,omitempty"`
	ShowSymbol    bool   `json:"showSymbol,omitempty"`
	ShowXAxis     bool   `json:"showXAxis,omitempty"`
	ShowYAxis     bool   `json:"showYAxis,omitempty"`
}

// series is an expression and how it is shown. The UI takes the two in separate lists.
type series struct {
	Label      string `json:"label,omitempty"`
	Unit       string `json:"unit,omitempty"`
	expression string
}

type relatedTrace struct {
	RefIDType    string `json:"refIdType,omitempty"`
	EnableRelate bool   `json:"enableRelate,omitempty"`
	Status       string `json:"status,omitempty"`
	QueryOrder   string `json:"queryOrder,omitempty"`
}

type topology struct {
	NodeExpressions        []string `json:"nodeExpressions,omitempty"`
	NodeMetricConfig       []series `json:"nodeMetricConfig,omitempty"`
	LinkClientExpressions  []string `json:"linkClientExpressions,omitempty"`
	LinkClientMetricConfig []series `json:"linkClientMetricConfig,omitempty"`
	LinkServerExpressions  []string `json:"linkServerExpressions,omitempty"`
	LinkServerMetricConfig []series `json:"linkServerMetricConfig,omitempty"`
	LinkDashboard          string   `json:"linkDashboard,omitempty"`
	// NodeDashboard is a list of nodeLink on a map of services, and a name on the others.
	NodeDashboard any               `json:"nodeDashboard,omitempty"`
	LegendMQE     map[string]string `json:"legendMQE,omitempty"`
	Description   map[string]string `json:"description,omitempty"`
}

type nodeLink struct {
	Scope     string `json:"scope"`
	Dashboard string `json:"dashboard"`
}
