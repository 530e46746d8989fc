package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/store"
)

type checkFlags struct{ asJSON, connect, strict, all bool }

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check",
		Short: "List what is missing, invalid or misread",
		Long: `List what is missing, invalid or misread. An error exits 1; warnings alone exit 0, or 1 with --strict.
Only --connect uses the network: it signs in to the servers that the file names.`,
		Example: `  configui check
  configui check --strict && docker compose up -d
  configui check --connect
  configui check --json --env .env.production`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context(), flags) },
	}
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print the result as JSON")
	cmd.Flags().BoolVar(&flags.connect, "connect", false, "also test databases, mail servers and APIs")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "exit 1 on a warning too")
	cmd.Flags().BoolVar(&flags.all, "all", false, "check every env file that 'configui files' lists")
	return cmd
}

// checked is the result for one file.
type checked struct {
	*store.Member
	problems    []edit.Problem
	loaders     []string // none if the file cannot be read
	notice      string
	connections []connectionReport
}

func (c checked) passes(strict bool) bool {
	if strict && (c.notice != "" || len(c.problems) > 0) {
		return false
	}
	return !slices.ContainsFunc(c.problems, isError) && !slices.ContainsFunc(c.connections, connectionReport.failed)
}

func (a *app) check(ctx context.Context, flags checkFlags) error {
	workspace, err := a.workspace(flags.all)
	if err != nil {
		return err
	}
	results, ok := make([]checked, len(workspace.Members)), true
	var agreement edit.Agreement
	for i, member := range workspace.Members {
		result := checked{Member: member}
		switch snapshot, err := member.Load(); {
		case err != nil && !flags.all:
			return err
		case err != nil:
			result.problems = []edit.Problem{{Error: true, Message: message.Of(err)}}
		default:
			result.problems, result.loaders, result.notice = snapshot.Problems(), snapshot.Loaders.Names(), availableCopy(member.Project)
			if flags.all {
				result.problems = append(result.problems, agreement.Add(member.Name, snapshot)...)
			}
			if flags.connect {
				result.connections = testConnections(ctx, snapshot)
			}
		}
		results[i], ok = result, ok && result.passes(flags.strict)
	}
	if flags.asJSON {
		err = a.emitChecked(results, ok, flags)
	} else {
		err = a.printChecked(results, flags)
	}
	if err == nil && !ok {
		return exitError{statusRefused}
	}
	return err
}

func (a *app) emitChecked(results []checked, ok bool, flags checkFlags) error {
	type problemInFile struct {
		edit.ReportedProblem
		File string `json:"file,omitempty"` // with --all
	}
	report := struct {
		OK          bool               `json:"ok"`
		Problems    []problemInFile    `json:"problems"`
		Connections []connectionReport `json:"connections,omitzero"`
	}{OK: ok, Problems: []problemInFile{}}
	if flags.connect {
		report.Connections = []connectionReport{}
	}
	for _, result := range results {
		if result.notice != "" {
			result.problems = append(result.problems, edit.Problem{Message: message.Verbatim(result.notice)})
		}
		for _, problem := range edit.ReportOf(result.problems).Problems {
			listed := problemInFile{ReportedProblem: problem}
			if flags.all {
				listed.File = result.Name
			}
			report.Problems = append(report.Problems, listed)
		}
		report.Connections = append(report.Connections, result.connections...)
	}
	return a.emitJSON(report)
}

func (a *app) printChecked(results []checked, flags checkFlags) error {
	out := newPage(a.stdout)
	for i, result := range results {
		if i > 0 && len(result.problems)+len(results[i-1].problems) > 0 {
			out.line(plain, "")
		}
		result.problems = edit.EachRuleOnce(result.problems)
		out.addProblems(result.problems)
		out.addSummary(result, !flags.all)
		if flags.connect && result.loaders != nil {
			out.addConnections(result.connections)
		}
	}
	return out.print()
}

func isError(p edit.Problem) bool { return p.Error }

func (a *app) printProblems(w io.Writer, problems []edit.Problem) {
	out := newPage(w)
	out.addProblems(edit.EachRuleOnce(problems))
	_ = out.print() // the caller is already failing
}

// addProblems puts errors last, where a long list leaves them on the screen.
func (p *page) addProblems(problems []edit.Problem) {
	for _, errorsNow := range []bool{false, true} {
		for _, problem := range problems {
			if problem.Error == errorsNow {
				p.addProblem(problem)
			}
		}
	}
}

func (p *page) addProblem(problem edit.Problem) {
	if problem.Error {
		p.add(red, "error    ")
	} else {
		p.add(yellow, "warning  ")
	}
	if problem.Place != "" {
		p.add(faint, problem.Place+": ")
	}
	p.addAbout(problem.Key, problem.Message.String())
	if !problem.Repair.IsZero() {
		p.line(faint, "         Repair: "+problem.Repair.String())
	}
	if problem.NewDefault {
		p.line(faint, "         'configui sync --defaults' takes it, and 'configui sync --keep' declines it.")
	}
}

// addAbout adds a sentence about a key, and names the key unless the sentence starts with it.
func (p *page) addAbout(key, sentence string) {
	rest, named := strings.CutPrefix(sentence, key+" ")
	switch {
	case key == "":
		p.line(plain, sentence)
	case named:
		p.add(bold, key).line(plain, " "+rest)
	default:
		p.add(bold, key).line(plain, ": "+sentence)
	}
}

func (p *page) addSummary(result checked, withAdvice bool) {
	problems := result.problems
	var errorCount, repairs int
	for _, problem := range problems {
		if problem.Error {
			errorCount++
		}
		if problem.RepairID != "" {
			repairs++
		}
	}
	tone, tally := yellow, count(errorCount, "error")+", "+count(len(problems)-errorCount, "warning")
	switch {
	case len(problems) == 0:
		tone, tally = green, "no problems"
	case errorCount > 0:
		tone = red
	}
	if len(problems) > 0 {
		p.line(plain, "")
	}
	p.add(tone, result.Name+": "+tally+".")
	if result.loaders != nil {
		p.add(faint, " Checked for "+strings.Join(result.loaders, ", ")+".")
	}
	p.line(plain, "")
	if withAdvice && repairs > 0 {
		p.line(plain, fmt.Sprintf("Run 'configui repair' to fix %s.", count(repairs, "problem")))
	}
	if withAdvice && len(problems) > repairs {
		p.line(plain, "Run 'configui' to open the settings page, or 'configui set KEY=VALUE'.")
	}
	if result.notice != "" {
		p.line(red, result.notice)
	}
}

func availableCopy(project *store.Project) string {
	if id := project.Interrupted(); id != "" {
		return "A save was cut short, so the file may be damaged. 'configui restore " + id + "' brings back the copy from before it."
	}
	if id := project.LastCopy(); id != "" {
		return "The file has gone since its last save. 'configui restore " + id + "' brings it back."
	}
	return ""
}
