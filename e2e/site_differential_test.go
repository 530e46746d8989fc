package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/store"
)

// trial is one edit, made by the store and by the generator's script.
type trial struct {
	Loaders []string      `json:"loaders"`
	File    *string       `json:"file"` // nil for a first file
	Changes []trialChange `json:"changes"`

	certain bool // the store wrote the whole file, so the script must be able to read all of it
	want    result
}

type trialChange struct {
	Key          string `json:"key"`
	Value        string `json:"value"`
	Unset        bool   `json:"unset"`
	Expand       bool   `json:"expand"`
	Generated    bool   `json:"generated"`
	Password     string `json:"password"`
	KeepPassword bool   `json:"keepPassword"`
}

type result struct {
	Text       string            `json:"text"`
	Objections []remark          `json:"objections"`
	Problems   []remark          `json:"problems"`
	Values     map[string]string `json:"values"` // after the edit
	Shown      map[string]string `json:"shown"`  // the review's new values
	Off        []string          `json:"off"`
	Kept       []string          `json:"kept"` // what the script could not read, before or after
}

type remark struct{ Key, Kind, Message string }

// runTrials is given the trials, and answers with a result for each.
const runTrials = `(trials) => trials.map(({loaders, file, changes}) => {
	const choice = tables.choices.find(({names}) => names.join() === loaders.join());
	const before = new Snapshot(choice, file === null ? firstFile(choice) : entriesOf(file), file !== null);
	const plan = new Plan(before, changes);
	const values = [...plan.after.values.values()].filter(({key}) => fieldOf(key));
	return {
		text: textOf(plan.after.entries),
		objections: plan.objections.map(({key, kind, message}) => ({key, kind, message: say(message)})),
		problems: plan.problems.map(({key, invalid, declared, message}) => ({key, kind: [!!invalid, !!declared].join(" "), message: say(message)})),
		values: Object.fromEntries(values.map(({key, text}) => [fieldOf(key).key, text])),
		shown: Object.fromEntries(plan.differences.map(({key, after}) => [key, after])),
		off: tables.fields.map(({key}) => key).filter((key) => !plan.after.isShown(key)),
		kept: [...before.values.values(), ...values].filter(({text}) => text === undefined).map(({key}) => fieldOf(key)?.key ?? key),
	};
})`

func TestSiteAgreesWithTheStore(t *testing.T) {
	examples, err := filepath.Glob("../examples/*/.env.example")
	must(t, err)
	for _, path := range examples {
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			compareWithStore(newProject(t, example(t, name)), 1)
		})
	}
	t.Run("awkward", func(t *testing.T) { compareWithStore(newProject(t, awkwardTemplate), 15) })
	t.Run("CRLF", func(t *testing.T) {
		compareWithStore(newProject(t, strings.ReplaceAll(awkwardTemplate, "\n", "\r\n")), 4)
	})
	t.Run("any case", func(t *testing.T) { compareWithStore(newProject(t, "# @caseInsensitive\n"+awkwardTemplate), 4) })
	t.Run("two loaders", func(t *testing.T) {
		p := newProject(t, awkwardTemplate)
		p.write("compose.yaml", "")
		p.write("Gemfile", "")
		compareWithStore(p, 4)
	})
	t.Run("Symfony", func(t *testing.T) { compareWithStore(symfonyProject(t, awkwardTemplate), 4) })
}

// compareWithStore runs, for each choice of loaders and each round, an edit of a first file, of the
// file that this gives, and of that file as a person might have left it.
func compareWithStore(p *project, rounds int) {
	t := p.t
	b := visitSite(t, p.site())
	random := rand.New(rand.NewPCG(7, uint64(rounds)))
	compareChecks(p, b, random)
	var trials []trial
	for _, loaders := range evaluate[[][]string](b, "tables.choices.map(({names}) => names)") {
		project, err := store.Open(store.Options{Dir: p.dir, Loaders: loaders, StateDir: p.home})
		must(t, err)
		for range rounds {
			first := tryInStore(t, project, random, nil)
			second := tryInStore(t, project, random, &first.want.Text)
			first.certain, second.certain = true, true
			trials = append(trials, first, second, tryInStore(t, project, random, new(handEdited(random, second.want.Text))))
		}
	}
	encoded, err := json.Marshal(trials)
	must(t, err)
	results := evaluate[[]result](b, fmt.Sprintf("(%s)(%s)", runTrials, encoded))
	failures := 0
	for i, trial := range trials {
		if fault := trial.fault(results[i]); fault != "" {
			t.Errorf("trial %d, for %v: %s", i, trial.Loaders, fault)
			if failures++; failures == 3 {
				return
			}
		}
	}
}

// compareChecks gives every check every likely value, and some hard ones.
func compareChecks(p *project, b *tab, random *rand.Rand) {
	project, err := store.Open(store.Options{Dir: p.dir, DownloadOnly: true})
	must(p.t, err)
	snapshot, err := project.Load()
	must(p.t, err)
	values := slices.DeleteFunc(slices.Clone(likelyValues), func(value string) bool { return value == "" })
	for range 50 {
		values = append(values, hardValue(random))
	}
	encoded, err := json.Marshal(values)
	must(p.t, err)
	verdicts := evaluate[[][]string](b, fmt.Sprintf(
		`tables.fields.map(({checks = []}) => checks.map((check) => %s.map((value) => Number(passesAll([check], value))).join("")))`, encoded))
	for i, f := range snapshot.Schema.Fields {
		for j, check := range f.Checks {
			for k, value := range values {
				if want := check.Passes(value); want != (verdicts[i][j][k] == '1') {
					p.t.Errorf("%s, check %d: in Go it is %v that %q passes, and not so in the script", f.Key, j, want, value)
				}
			}
		}
	}
}

func tryInStore(t testing.TB, project *store.Project, random *rand.Rand, file *string) trial {
	must(t, os.RemoveAll(project.EnvPath))
	if file != nil {
		must(t, os.WriteFile(project.EnvPath, []byte(*file), 0o600))
	}
	before, err := project.Load()
	must(t, err)
	tr := trial{Loaders: before.Loaders.Names(), File: file, Changes: randomChanges(random, before)}
	var edit store.Edit
	for _, c := range tr.Changes {
		change := store.Change{Key: c.Key, Value: c.Value, Unset: c.Unset, Expand: c.Expand, Generated: c.Generated, KeepPassword: c.KeepPassword}
		if c.Password != "" {
			change.Password = &c.Password
		}
		edit.Changes = append(edit.Changes, change)
	}
	review, err := project.Try(edit)
	must(t, err)
	tr.want = resultOf(review)
	return tr
}

func resultOf(review *store.Review) result {
	after, kinds := review.After, map[store.ObjectionKind]string{store.Refused: "refused", store.Guessed: "guessed", store.Unconfirmed: "unconfirmed"}
	r := result{Text: after.File.String(), Values: after.Plain(), Shown: map[string]string{}}
	for _, objection := range review.Objections {
		r.Objections = append(r.Objections, remark{objection.Key, kinds[objection.Kind], objection.Message.String()})
	}
	for _, problem := range after.Schema.Judge(r.Values) {
		r.Problems = append(r.Problems, remark{problem.Key, fmt.Sprint(problem.Kind == fields.Invalid, problem.Declared), problem.Message.String()})
	}
	for _, difference := range review.Differences {
		r.Shown[difference.Key] = difference.After
	}
	for _, f := range after.Schema.Fields {
		if !after.Schema.Shown(f, r.Values) {
			r.Off = append(r.Off, f.Key)
		}
	}
	return r
}

// fault says how the script's result departs from the store's.
func (tr trial) fault(got result) string {
	want := tr.want
	switch {
	case got.Text != want.Text:
		return "the bytes differ " + firstDifferingLine(got.Text, want.Text) + "\n" +
			surplus("objection", got.Objections, want.Objections) + surplus("the store's objection", want.Objections, got.Objections)
	case tr.certain && len(got.Kept) > 0:
		return fmt.Sprintf("the script cannot read %q", linesOf(got.Kept[0], want.Text, tr.File))
	}
	for _, key := range slices.Concat(slices.Collect(maps.Keys(want.Values)), slices.Collect(maps.Keys(got.Values))) {
		value, set := got.Values[key]
		if wanted, wantSet := want.Values[key]; (value != wanted || set != wantSet) && !slices.Contains(got.Kept, key) {
			return fmt.Sprintf("%q is read as %q, want %q", linesOf(key, want.Text, nil), value, wanted)
		}
	}
	for key, shown := range got.Shown {
		if wanted, listed := want.Shown[key]; shown != wanted && listed && !strings.Contains(shown, store.Mask) {
			return fmt.Sprintf("%s is shown as %q, want %q or a mask", key, shown, wanted)
		}
	}
	if len(got.Kept) > 0 {
		// The script holds its peace about what it cannot read, but must not find a fault of its own.
		return surplus("problem", got.Problems, want.Problems)
	}
	if !slices.Equal(got.Off, want.Off) {
		return fmt.Sprintf("switched off: %v, want %v", got.Off, want.Off)
	}
	return surplus("objection", got.Objections, want.Objections) + surplus("the store's objection", want.Objections, got.Objections) +
		surplus("problem", got.Problems, want.Problems) + surplus("the store's problem", want.Problems, got.Problems)
}

func surplus(what string, list, others []remark) (text string) {
	for _, item := range list {
		if !slices.Contains(others, item) {
			text += fmt.Sprintf("%s has no match: %+v\n", what, item)
		}
	}
	return text
}

func firstDifferingLine(got, want string) string {
	gotLines, wantLines := strings.SplitAfter(got, "\n"), strings.SplitAfter(want, "\n")
	at := 0
	for at < min(len(gotLines), len(wantLines)) && gotLines[at] == wantLines[at] {
		at++
	}
	return fmt.Sprintf("from line %d %q, want %q", at+1, gotLines[at:min(at+3, len(gotLines))], wantLines[at:min(at+3, len(wantLines))])
}

func linesOf(key, text string, earlier *string) (lines []string) {
	if earlier != nil {
		text = *earlier + "\n" + text
	}
	for _, entry := range envfile.Parse(text).Entries {
		if strings.EqualFold(entry.Key, key) {
			lines = append(lines, entry.Raw)
		}
	}
	return lines
}
