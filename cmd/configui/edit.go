package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/store"
)

// editFlags are those of every command that changes the file.
type editFlags struct{ force, dryRun bool }

func (f *editFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.force, "force", false, "overrule guessed checks, and confirm what needs confirming")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show the changes and write nothing")
}

// save makes an edit, or with --dry-run reviews it, and says what came of it.
func (a *app) save(project *store.Project, e edit.Edit, flags editFlags) error {
	e.ForceAll = flags.force
	submit := project.SaveLast
	if flags.dryRun {
		submit = project.Review
	} else if e.Init || e.Sync || e.Import != nil { // these go on to report on the new file
		submit = project.Save
	}
	review, err := submit(e)
	if err != nil {
		return err
	}
	if len(review.Objections) > 0 {
		return a.printObjections(review)
	}
	out := newPage(a.stdout)
	out.addOutcome(project, e, review)
	return out.print()
}

func (p *page) addOutcome(project *store.Project, e edit.Edit, review *edit.Review) {
	p.addDifferences("", review.Differences)
	p.addSkipped(review.Skipped)
	for _, advice := range review.Advice {
		p.line(yellow, advice.String())
	}
	switch {
	case review.Saved == nil:
		p.line(plain, "Dry run: nothing was written.")
	case !review.Saved.Written:
		p.line(plain, "Nothing changed.")
	case e.Init:
		p.addReceipt(project, review)
		p.addFirstSteps(review.After, e)
		p.addSignIns(review)
	default:
		p.addReceipt(project, review)
		p.addSignIns(review)
		if e.Sync || e.Import != nil {
			p.addProblemsLeft(review.After)
		}
	}
}

func (a *app) printObjections(review *edit.Review) error {
	out, canForce := newPage(a.stderr), true
	for _, objection := range review.Objections {
		if objection.PastLimit {
			return sentence("%v Nothing was written.", objection.Message)
		}
		out.add(red, "refused: ")
		namesSetting := objection.Key != "" && objection.Key != edit.AddressKey
		if schema := review.After.Schema; namesSetting && schema.Field(objection.Key) == nil && !review.After.ComposeTakes(objection.Key) {
			out.line(plain, unknownKey(schema, objection.Key).Error())
		} else {
			out.addAbout(objection.Key, objection.Message.String())
		}
		canForce = canForce && (objection.Kind == edit.Guessed || objection.Kind == edit.Unconfirmed)
	}
	switch {
	case len(review.Doubts) > 0:
		out.line(plain, "Nothing was written. Add --as-written to take all of the text, or --as-read for what an app got from it.")
	case canForce:
		out.line(plain, "Nothing was written. Add --force to save anyway.")
	default:
		out.line(plain, "Nothing was written.")
	}
	return out.refuse()
}

// refuse prints the page as the reason for exit status 1.
func (p *page) refuse() error {
	if err := p.print(); err != nil {
		return err
	}
	return exitError{statusRefused}
}

func (p *page) addDifferences(indent string, differences []edit.Difference) {
	for _, d := range differences {
		if p.add(plain, indent).addCause(d) {
			continue
		}
		switch d.Kind {
		case edit.Added:
			p.add(green, "added    ").add(bold, d.Key).add(plain, "="+d.After)
		case edit.Changed:
			p.add(yellow, "changed  ").add(bold, d.Key).add(plain, "="+d.After).add(faint, "  (was "+orEmpty(d.Before)+")")
		case edit.Removed:
			p.add(red, "removed  ").add(bold, d.Key).add(faint, "  (was "+orEmpty(d.Before)+")")
		case edit.Repaired:
			p.add(green, "repaired ").add(bold, d.Key)
		}
		if !d.Note.IsZero() {
			p.add(plain, "  "+d.Note.String())
		}
		p.line(plain, "")
		if d.Kind == edit.Repaired && d.Before != "" {
			p.line(faint, indent+"         was "+d.Before)
			p.line(plain, indent+"         now "+cmp.Or(d.After, "no line"))
		}
	}
}

func (p *page) addSkipped(skipped []edit.Skipped) {
	for _, s := range skipped {
		if s.Refused {
			p.add(red, "refused  ")
		} else {
			p.add(faint, "ignored  ")
		}
		p.addAbout(s.Key, s.Message.String())
	}
}

func (p *page) addReceipt(project *store.Project, review *edit.Review) {
	verb := "Saved "
	if review.Saved.Created {
		verb = "Created "
	}
	p.line(plain, verb+project.EnvName()+". "+review.NextStep().String())
	for _, note := range review.Saved.Notes {
		p.line(plain, note.String())
	}
}

func (p *page) addProblemsLeft(snapshot *edit.Snapshot) {
	if open := len(edit.EachRuleOnce(snapshot.Problems())); open > 0 {
		p.line(plain, "Run 'configui check' to see the "+count(open, "problem")+" left.")
	}
}

func orEmpty(value string) string {
	if value == "" {
		return "empty"
	}
	return value
}
