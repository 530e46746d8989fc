package history

import (
	"bytes"
	"encoding/json"

	"configui/internal/edit"
)

const baselineFile = "template.json"

type storedBaseline struct {
	Format int `json:"format"`
	edit.Baseline
}

// BaselineCache gives the same pointer for as long as the stored baseline is the same.
type BaselineCache struct {
	raw      []byte
	baseline *edit.Baseline
}

// Read gives what was known of the template at the last save, or nil.
func (c *BaselineCache) Read(f Folder) *edit.Baseline {
	if raw := f.Read(baselineFile); !bytes.Equal(raw, c.raw) {
		*c = BaselineCache{raw: raw}
		var stored storedBaseline
		if json.Unmarshal(raw, &stored) == nil && stored.Format == stateFormat {
			c.baseline = &stored.Baseline
		}
	}
	return c.baseline
}

// Write stores a baseline only when there is news, which most saves have not.
func (c *BaselineCache) Write(f Folder, next edit.Baseline) error {
	if c.baseline != nil && c.baseline.Equal(next) {
		return nil
	}
	raw, err := json.Marshal(storedBaseline{stateFormat, next})
	if err == nil {
		err = f.Write(baselineFile, raw)
	}
	if err == nil {
		*c = BaselineCache{raw, &next}
	}
	return err
}
