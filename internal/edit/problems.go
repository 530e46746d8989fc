package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
)

// Problem is something that needs attention. It never holds a secret.
type Problem struct {
	Key             string   // "" for one that is not about a key
	Involved        []string // all the keys of a rule across keys, which is a Problem at each of them
	Place           string   // ".env:12", or ""
	Error           bool     // a broken line or a declared rule; anything else is a warning
	Published       bool     // the key holds a secret that anybody can look up
	Elsewhere       bool     // another env file has a value that must agree, and does not
	NewDefault      bool     // Edit.TakeDefaults or Edit.KeepDefaults settles it
	Message, Repair message.Text
	RepairID        string // for Edit.Repairs, where Repair is available
}

// Problems lists what is wrong with the file's lines, its values, its keys, the environment and the template.
func (s *Snapshot) Problems() []Problem { return slices.Clone(s.problems.get(s.findProblems)) }

func (s *Snapshot) findProblems() []Problem {
	var problems []Problem
	if below := s.layersBelow(); !s.InEffect() && len(below) > 0 {
		problems = append(problems, Problem{Message: message.New(
			"There is no {0} yet, so these are the values of {1} over the template's. The first save, or `configui init`, creates it.",
			s.Names.Env, below[len(below)-1].Name)})
	} else if !s.InEffect() && !s.DownloadOnly {
		problems = append(problems, Problem{Message: message.New(
			"There is no {0} yet, so these are the template's values. The first save, or `configui init`, creates it.", s.Names.Env)})
	}
	for _, finding := range s.findings() {
		problem := Problem{Key: finding.Key, Place: s.place(finding.Line), Error: finding.Broken, Message: s.withoutPasswordPieces(finding), Repair: finding.Repair}
		if !finding.Repair.IsZero() {
			problem.RepairID = s.repairID(finding)
		}
		problems = append(problems, problem)
	}
	problems = s.addProblemsOverLayers(problems)
	problems = s.addSetupProblems(problems)
	problems = s.addEarlierSamples(problems)
	problems = s.addChangedDefaults(problems)
	problems = s.addComposeProblems(problems)
	problems = s.addUnknownKeys(problems)
	problems = s.addOverrides(problems)
	return s.addTemplateProblems(problems)
}

// EachRuleOnce folds the problems that a rule gives at each of its keys into one that names them all.
func EachRuleOnce(problems []Problem) []Problem {
	var folded []Problem
	for _, problem := range problems {
		if n := len(folded); n > 0 && problem.Involved != nil && slices.Equal(problem.Involved, folded[n-1].Involved) &&
			problem.Message.String() == folded[n-1].Message.String() {
			folded[n-1].Key += ", " + problem.Key
			folded[n-1].Place = cmp.Or(folded[n-1].Place, problem.Place)
		} else {
			folded = append(folded, problem)
		}
	}
	return folded
}

// findings is what the loaders make of the file's lines, without those that would name a piece of a secret.
func (s *Snapshot) findings() []envfile.Finding { return s.lineFindings.get(s.checkLines) }

func (s *Snapshot) checkLines() []envfile.Finding {
	check := s.checkedAhead
	if check == nil {
		check = func() []envfile.Finding { return s.Loaders.CheckLines(s.File) }
	}
	findings := slices.DeleteFunc(check(), func(f envfile.Finding) bool { return s.isStrayData(f.Key) })
	if len(s.layersBelow()) == 0 || len(findings) == 0 {
		return findings
	}
	// A reference to a name that this file lacks is fine if a layer below sets it.
	remains := map[string]bool{}
	for _, finding := range s.Loaders.CheckLines(s.stack().file) {
		remains[finding.ID] = true
	}
	return slices.DeleteFunc(findings, func(f envfile.Finding) bool { return f.Repair.IsZero() && !f.Broken && !remains[f.ID] })
}

// withoutPasswordPieces masks the "word" of a secret such as pa$word, which a loader takes for a name.
func (s *Snapshot) withoutPasswordPieces(finding envfile.Finding) message.Text {
	value := s.Values[finding.Key]
	for i, arg := range finding.Message.Args {
		name := arg.Literal
		if _, set := s.Values[name]; !set && name != strings.ToUpper(name) && slices.Contains(value.References, name) &&
			!s.mayShowExpression(finding.Key, value.Expression) {
			finding.Message.Args[i] = message.Verbatim(secret.Mask)
		}
	}
	return finding.Message
}

// repairID is the finding's own ID, unless that goes by a neighbouring key that is a piece of a secret.
func (s *Snapshot) repairID(finding envfile.Finding) string {
	if parts := strings.Split(finding.ID, ":"); slices.ContainsFunc(parts, s.isStrayData) {
		return parts[0] + ":" + strconv.Itoa(finding.Line)
	}
	return finding.ID
}

func (s *Snapshot) addValueProblems(problems []Problem) []Problem {
	found, overridden := s.problemsWithEnvironment()
	repairs := map[string]bool{}
	for _, problem := range problems {
		repairs[problem.RepairID] = true
	}
	for _, p := range found {
		hasRepair := repairs["invisible:"+p.Key] || repairs["curly:"+p.Key]
		if p.Kind == fields.Invalid && !p.Error && hasRepair {
			continue // the line's own problem names the character, and has a repair
		}
		problem := Problem{Key: p.Key, Involved: p.Involved, Place: s.PlaceOf(p.Key), Error: p.Error, Message: p.Message}
		if why := s.whyTakenForEmpty(p.Key, s.written(p.Key).text); !why.IsZero() {
			problem.Message = message.New("{0} {1}", p.Message, why)
		}
		problem.Published = p.Kind == fields.Placeholder && s.Schema.Field(p.Key).Secret
		if overridden[p.Key] {
			problem.Place, problem.Message = "", message.New("The environment sets this, so change it there. {0}", p.Message)
		}
		problems = append(problems, problem)
	}
	return problems
}

func (s *Snapshot) addUnknownKeys(problems []Problem) []Problem {
	for _, lacking := range s.UnknownKeys() {
		problems = append(problems, Problem{Key: lacking.Key, Place: s.PlaceOf(lacking.Key), Message: s.notInTemplate(lacking)})
	}
	for _, key := range s.unknownKeys() {
		if s.isStrayData(key) {
			problems = append(problems, Problem{Place: s.PlaceOf(key), Message: message.New(
				"This line looks like the end of a value of several lines. Put quotes round that whole value.")})
		}
	}
	return problems
}

func (s *Snapshot) notInTemplate(lacking UnknownKey) message.Text {
	if removal, removed := s.Schema.Removal(lacking.Key); removed {
		return removal.Message()
	}
	if s.ComposeTakes(lacking.Key) {
		return s.allowHint(lacking.Key)
	}
	if lacking.Nearest != "" {
		return message.New("{0} is not in {1}. Did you mean {2}?", lacking.Key, s.Names.Template, lacking.Nearest)
	}
	return message.New("{0} is not in {1}, so configui leaves it alone.", lacking.Key, s.Names.Template)
}

func (s *Snapshot) addTemplateProblems(problems []Problem) []Problem {
	if len(s.Schema.Fields) == 0 && len(s.Schema.Patterns) == 0 {
		problems = append(problems, Problem{Message: message.New("{0} has no settings. A setting is a line such as KEY=value.", s.Names.Template)})
	}
	// Without a file of its own, the findings above were about the template's lines already.
	if s.InEffect() {
		for i, most := 0, len(problems)+envfile.MaxKeys; i < len(s.Template.Entries) && len(problems) < most; i++ {
			if entry := &s.Template.Entries[i]; entry.Kind == envfile.Broken {
				problems = append(problems, Problem{Place: place(s.Names.Template, entry.Line), Error: s.OverTemplate(),
					Message: message.New("This line of the template cannot be read as a setting or a comment.")})
			}
		}
	}
	for _, note := range s.Schema.Notes {
		file := s.Names.Template
		if note.InRules {
			file = s.Names.Rules
		}
		problems = append(problems, Problem{Place: place(file, note.Line), Message: note.Message})
	}
	return problems
}

// PlaceOf names the line that sets a key, or "".
func (s *Snapshot) PlaceOf(key string) string {
	if from, isBelow := s.origins[s.fileKey(key)]; isBelow {
		return place(from.file, from.line)
	}
	value, _ := s.Value(key)
	return s.place(value.Line)
}

func (s *Snapshot) place(line int) string {
	if !s.Exists {
		return place(s.Names.Template, line)
	}
	return place(s.Names.Env, line)
}

func place(file string, line int) string {
	if line == 0 {
		return ""
	}
	return file + ":" + strconv.Itoa(line)
}
