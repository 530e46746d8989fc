package edit

import "configui/internal/fields"

// Report is the JSON of `check --json` and GET /status.
type Report struct {
	OK       bool              `json:"ok"` // no problem is an error
	Problems []ReportedProblem `json:"problems"`
}

// ReportedProblem is a Problem in English.
type ReportedProblem struct {
	Key      string `json:"key"`
	Severity string `json:"severity"` // "error" or "warning"
	Message  string `json:"message"`
	Place    string `json:"place,omitempty"`
}

// Report sums up Problems.
func (s *Snapshot) Report() Report { return ReportOf(s.Problems()) }

// ReportOf sums up any list of problems.
func ReportOf(problems []Problem) Report {
	report := Report{OK: true, Problems: []ReportedProblem{}}
	for _, p := range problems {
		severity := "warning"
		if p.Error {
			severity, report.OK = "error", false
		}
		report.Problems = append(report.Problems, ReportedProblem{p.Key, severity, p.Message.String(), p.Place})
	}
	return report
}

// Outline is the JSON of `schema --json` and GET /schema. It comes from the template alone.
type Outline struct {
	Fields []OutlinedField `json:"fields"`
}

// OutlinedField is what other programs need to know of a field.
type OutlinedField struct {
	Key         string      `json:"key"`
	Section     []string    `json:"section"`
	Description string      `json:"description"`
	Type        fields.Type `json:"type"`
	Options     []string    `json:"options"`
	Default     string      `json:"default"`
	Required    bool        `json:"required"` // whatever the other keys hold
	Secret      bool        `json:"secret"`
}

// Outline describes the template's fields.
func (s *Snapshot) Outline() Outline {
	outline := Outline{Fields: make([]OutlinedField, len(s.Schema.Fields))}
	for i, f := range s.Schema.Fields {
		outline.Fields[i] = OutlinedField{
			Key: f.Key, Section: append([]string{}, f.Headings...), Description: f.Description,
			Type: f.Type, Options: append([]string{}, f.Options...), Default: f.Default,
			Required: f.Level == fields.Required && f.ShownWhen == nil, Secret: f.Secret,
		}
	}
	return outline
}
