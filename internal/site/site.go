// Package site writes the offline generator: one HTML file that makes a .env in the browser.
package site

import (
	"context"

	"configui/internal/message"
	"configui/internal/project"
)

// Build makes the page for a template. It reads no .env, state or environment, whatever the options say.
// The title may be empty.
func Build(context.Context, project.Options, string) ([]byte, error) {
	return nil, message.New("This configui was built without the generator's engine. Build it with make, or download a release.")
}
