package dashboard

import (
	"fmt"
	"slices"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/oal/entity"
)

// MenuItem is an entry of the side bar. It opens the root dashboard of its layer, or holds other entries.
type MenuItem struct {
	Title        string     `yaml:"title"`
	Icon         string     `yaml:"icon"`
	Layer        string     `yaml:"layer"`
	Description  string     `yaml:"description"`
	DocumentLink string     `yaml:"documentLink"`
	I18nKey      string     `yaml:"i18nKey"`
	Menus        []MenuItem `yaml:"menus"`
}

// Active reports whether the UI should show the entry, given the layers that have a service.
func (m MenuItem) Active(inUse map[string]bool) bool {
	if len(m.Menus) > 0 {
		return slices.ContainsFunc(m.Menus, func(child MenuItem) bool { return child.Active(inUse) })
	}
	return m.Layer == "" || inUse[m.Layer]
}

type menuFile struct {
	Menus []MenuItem `yaml:"menus"`
}

// Validate refuses entries that the UI would never show.
func (f menuFile) Validate() error { return validateMenu(f.Menus, "menus") }

func validateMenu(items []MenuItem, key string) error {
	for i, item := range items {
		key := fmt.Sprintf("%s[%d]", key, i)
		if item.Title == "" {
			return config.Invalid(key, "needs a title")
		}
		if _, known := entity.ParseLayer(item.Layer); item.Layer != "" && !known {
			return config.Invalid(key+".layer", "there is no layer %q", item.Layer)
		}
		if err := validateMenu(item.Menus, key+".menus"); err != nil {
			return err
		}
	}
	return nil
}

// builtinMenu keeps SkyWalking's titles, of which the UI makes its URLs, and the keys of the UI's translations.
func builtinMenu() []MenuItem {
	entry := func(title string, layer entity.Layer, key, description string) MenuItem {
		return MenuItem{Title: title, Layer: layer.String(), I18nKey: key, Description: description}
	}
	browser := entry("Browser", entity.LayerBrowser, "browser", "Page views, load times and errors of web applications.")
	browser.Icon = "browser"
	return []MenuItem{{
		Title: "General Service", Icon: "general_service", I18nKey: "general_service", Description: "Traced services and what they call.",
		Menus: []MenuItem{
			entry("Services", entity.LayerGeneral, "general_service_services", "Services that run an agent."),
			entry("Virtual Database", entity.LayerVirtualDatabase, "general_service_virtual_database", "Databases, as their clients see them."),
			entry("Virtual Cache", entity.LayerVirtualCache, "general_service_virtual_cache", "Caches, as their clients see them."),
			entry("Virtual MQ", entity.LayerVirtualMQ, "general_service_virtual_mq", "Message queues, as their clients see them."),
		},
	}, browser}
}
