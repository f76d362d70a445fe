package graphql

import (
	"context"
	"errors"

	"github.com/windhover-apm/windhover/core/server"
	"github.com/windhover-apm/windhover/query/dashboard"
)

type menuItem struct {
	Title, Layer                             string
	Activate                                 bool
	SubItems                                 []menuItem
	Icon, Description, DocumentLink, I18nKey *string
}

func newMenu(items []dashboard.MenuItem, inUse map[string]bool) []menuItem {
	return each(items, func(m dashboard.MenuItem) menuItem {
		return menuItem{
			Title: m.Title, Layer: m.Layer, Activate: m.Active(inUse), SubItems: newMenu(m.Menus, inUse),
			Icon: orNull(m.Icon), Description: orNull(m.Description), DocumentLink: orNull(m.DocumentLink), I18nKey: orNull(m.I18nKey),
		}
	})
}

func (r *resolver) GetMenuItems(ctx context.Context) ([]menuItem, error) {
	services, err := r.core.Inventory.Services(ctx)
	inUse := map[string]bool{}
	for _, service := range services {
		for _, layer := range service.Layers {
			inUse[layer.String()] = true
		}
	}
	return newMenu(r.dashboards.Menu(), inUse), err
}

func (r *resolver) GetAllTemplates(ctx context.Context) ([]dashboard.Template, error) {
	return r.dashboards.Templates(ctx)
}

func (r *resolver) GetTemplate(ctx context.Context, args struct{ ID string }) (*dashboard.Template, error) {
	return r.dashboards.Template(ctx, args.ID)
}

type templateChange struct {
	ID      string
	Status  bool
	Message *string
}

func (r *resolver) AddTemplate(ctx context.Context, args struct {
	Setting struct{ Configuration string }
}) (templateChange, error) {
	var added string
	change, err := r.editTemplate(ctx, "", func() (err error) {
		added, err = r.dashboards.Add(ctx, args.Setting.Configuration)
		return err
	})
	if change.Status {
		change.ID = added
	}
	return change, err
}

func (r *resolver) ChangeTemplate(ctx context.Context, args struct {
	Setting struct{ ID, Configuration string }
}) (templateChange, error) {
	return r.editTemplate(ctx, args.Setting.ID, func() error { return r.dashboards.Change(ctx, args.Setting.ID, args.Setting.Configuration) })
}

func (r *resolver) DisableTemplate(ctx context.Context, args struct{ ID string }) (templateChange, error) {
	return r.editTemplate(ctx, args.ID, func() error { return r.dashboards.Disable(ctx, args.ID) })
}

// editTemplate puts a refusal in the result, where the UI looks for it. Only a failure of storage is an error.
func (r *resolver) editTemplate(ctx context.Context, templateID string, edit func() error) (templateChange, error) {
	refuse := func(why string) (templateChange, error) { return templateChange{ID: templateID, Message: &why}, nil }
	switch {
	case !r.config.EnableUpdateUITemplate:
		return refuse("dashboards are read-only: start the server with SW_ENABLE_UPDATE_UI_TEMPLATE=true to edit them")
	case !server.IsAdmin(ctx):
		return refuse("editing dashboards needs the admin credential")
	}
	err := edit()
	if errors.As(err, new(dashboard.RefusalError)) {
		return refuse(err.Error())
	}
	return templateChange{ID: templateID, Status: err == nil}, err
}
