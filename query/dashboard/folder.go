package dashboard

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/windhover-apm/windhover/config"
)

// FolderName is where the configuration folder keeps templates and the menu.
const FolderName = "ui-initialized-templates"

// Folder is the operator's own templates and menu.
type Folder struct {
	Templates []Template
	// Menu is nil if there is no menu.yaml.
	Menu []MenuItem
}

// ReadFolder reads menu.yaml and every JSON file under FolderName, which need not exist. Errors name the file.
func ReadFolder(cfg *config.Config) (*Folder, error) {
	var menu menuFile
	if err := cfg.DecodeFile(FolderName+"/menu.yaml", &menu); err != nil {
		return nil, err
	}
	folder := &Folder{Menu: menu.Menus}
	if _, err := fs.Stat(cfg.FS(), FolderName); errors.Is(err, fs.ErrNotExist) {
		return folder, nil
	}
	files, err := jsonFiles(cfg.FS(), FolderName)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", cfg.Path(FolderName), err)
	}
	var origins []string
	for _, file := range files {
		templates, err := readTemplates(cfg.FS(), file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cfg.Path(file), err)
		}
		for _, t := range templates {
			if i := slices.IndexFunc(folder.Templates, t.clashes); i >= 0 {
				return nil, fmt.Errorf("%s: template %q has the id, or the layer, entity and name, of one in %s", cfg.Path(file), t.ID, origins[i])
			}
			folder.Templates, origins = append(folder.Templates, t), append(origins, cfg.Path(file))
		}
	}
	return folder, nil
}

// jsonFiles follows links and skips hidden names, because a mounted Kubernetes ConfigMap is links into a hidden folder.
func jsonFiles(fsys fs.FS, name string) ([]string, error) {
	if strings.HasPrefix(path.Base(name), ".") {
		return nil, nil
	}
	if strings.EqualFold(path.Ext(name), ".json") {
		return []string{name}, nil
	}
	if info, err := fs.Stat(fsys, name); err != nil || !info.IsDir() {
		return nil, err
	}
	entries, err := fs.ReadDir(fsys, name)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		found, err := jsonFiles(fsys, path.Join(name, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

func readTemplates(fsys fs.FS, file string) ([]Template, error) {
	text, err := fs.ReadFile(fsys, file)
	if err != nil {
		return nil, err
	}
	// The brackets let a file hold nothing but comments, as one in SkyWalking's stock folder does.
	text, err = hujson.Minimize(slices.Concat([]byte("["), bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n]")))
	if err != nil {
		return nil, err
	}
	var lists [][]struct {
		ID            string          `json:"id"`
		Configuration json.RawMessage `json:"configuration"`
	}
	if json.Unmarshal(text, &lists) != nil {
		return nil, errors.New(`the file must be a list such as [{"id": "…", "configuration": {…}}]`)
	}
	var templates []Template
	for i, entry := range slices.Concat(lists...) {
		t, err := newTemplate(entry.ID, string(entry.Configuration))
		if err != nil {
			return nil, fmt.Errorf("template %d: %w", i+1, err)
		}
		t.ID = cmp.Or(t.ID, t.head.String())
		templates = append(templates, t)
	}
	return templates, nil
}
