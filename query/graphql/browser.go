package graphql

import (
	"cmp"
	"context"
	"errors"

	"github.com/windhover-apm/windhover/core/browser"
)

type browserErrorCondition struct {
	ServiceID, ServiceVersionID, PagePathID *id
	Category                                *string
	QueryDuration                           *duration
	Paging                                  pagination
}

type browserErrorLogs struct{ Logs []browserErrorLog }

type browserErrorLog struct {
	Service, ServiceVersion, PagePath, Category string
	Time                                        long
	Grade, Message, Stack, ErrorURL             *string
	Line, Col                                   *int32
	FirstReportedError                          bool
}

func (r *resolver) QueryBrowserErrorLogs(ctx context.Context, args struct{ Condition *browserErrorCondition }) (*browserErrorLogs, error) {
	c := args.Condition
	if c == nil {
		return nil, errors.New("a search for browser errors needs a condition")
	}
	during, err := r.optionalTimeRange(c.QueryDuration)
	if err := cmp.Or(err, c.Paging.check()); err != nil {
		return nil, err
	}
	search := browser.Condition{
		Range: during, ServiceID: string(orZero(c.ServiceID)), VersionID: string(orZero(c.ServiceVersionID)), PageID: string(orZero(c.PagePathID)),
		Skip: int((c.Paging.page() - 1) * c.Paging.PageSize), Limit: int(c.Paging.PageSize),
	}
	if category := orZero(c.Category); category != "ALL" {
		search.Category = category
	}
	logs, err := r.core.BrowserErrors.Search(ctx, search)
	return &browserErrorLogs{each(logs, func(e browser.ErrorLog) browserErrorLog {
		return browserErrorLog{
			Service: e.Service, ServiceVersion: e.Version, PagePath: e.Page, Category: e.Category, Time: long(e.Time),
			Grade: &e.Grade, Message: &e.Message, Stack: &e.Stack, ErrorURL: &e.URL, Line: &e.Line, Col: &e.Column, FirstReportedError: e.First,
		}
	})}, err
}
