package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/store"
)

type checkFlags struct{ asJSON, connect, strict bool }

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
	return cmd
}

func (a *app) check(ctx context.Context, flags checkFlags) error {
	project, snapshot, err := a.load()
	if err != nil {
		return err
	}
	var connections []connectionReport
	if flags.connect {
		connections = testConnections(ctx, snapshot)
	}
	ok := !slices.ContainsFunc(connections, connectionReport.failed)
	notice := availableCopy(project)
	if flags.strict && (notice != "" || len(snapshot.Problems()) > 0) {
		ok = false
	}
	if flags.asJSON {
		report := snapshot.Report()
		if notice != "" {
			report.Problems = append(report.Problems, edit.ReportedProblem{Severity: "warning", Message: notice})
		}
		report.OK = report.OK && ok
		ok = report.OK
		err = a.emitJSON(struct {
			edit.Report
			Connections []connectionReport `json:"connections,omitzero"`
		}{report, connections})
	} else {
		problems, out := edit.EachRuleOnce(snapshot.Problems()), newPage(a.stdout)
		ok = ok && !slices.ContainsFunc(problems, isError)
		out.addProblems(problems)
		out.addSummary(project, snapshot, problems)
		if flags.connect {
			out.addConnections(connections)
		}
		err = out.print()
	}
	if err == nil && !ok {
		return exitError{statusRefused}
	}
	return err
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

func (p *page) addSummary(project *store.Project, snapshot *edit.Snapshot, problems []edit.Problem) {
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
	p.add(tone, project.EnvName()+": "+tally+".").line(faint, " Checked for "+strings.Join(snapshot.Loaders.Names(), ", ")+".")
	if repairs > 0 {
		p.line(plain, fmt.Sprintf("Run 'configui repair' to fix %s.", count(repairs, "problem")))
	}
	if len(problems) > repairs {
		p.line(plain, "Run 'configui' to open the settings page, or 'configui set KEY=VALUE'.")
	}
	if notice := availableCopy(project); notice != "" {
		p.line(red, notice)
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
