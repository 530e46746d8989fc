package main

import (
	"slices"

	"github.com/spf13/cobra"

	"configui/internal/edit"
	"configui/internal/setup"
)

func (a *app) initCommand() *cobra.Command {
	var flags editFlags
	var all bool
	e := edit.Edit{Init: true, Setup: true}
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create .env with fresh secrets; never overwrites",
		Long: `Create .env from the template. The secrets that an install makes up for itself are made, the values that
must agree with them follow, and what only you can supply is listed. A vendor's key is never made up.`,
		Example: `  configui init
  configui init --url https://notes.example.org
  configui init --keep-samples`,
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if all {
				return a.initAll(e, flags)
			}
			project, err := a.open()
			if err != nil {
				return err
			}
			return a.save(project, e, flags)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().Lookup("force").Usage = "set up a committed file that nobody has changed"
	cmd.Flags().StringVar(&e.URL, "url", "", "the `address` at which people will open the app")
	cmd.Flags().BoolVar(&e.KeepSamples, "keep-samples", false, "make a plain copy, with the template's published secrets")
	cmd.Flags().BoolVar(&all, "all", false, "create every env file that 'configui files' lists")
	cmd.Flags().Bool("generate", false, "changes nothing: secrets are made by default")
	cmd.Flags().Lookup("generate").Hidden = true
	return cmd
}

// addCause starts the line of a change that the person did not ask for by name, and reports whether it is one.
func (p *page) addCause(d edit.Difference) bool {
	switch d.Cause {
	case setup.Made:
		p.add(green, "made     ").add(bold, d.Key)
	case setup.FollowsKey:
		p.add(yellow, "follows  ").add(bold, d.Key).add(plain, "="+d.After).add(faint, "  (with "+d.Follows+")")
	case setup.FollowsAddress:
		p.add(yellow, "address  ").add(bold, d.Key).add(plain, "="+d.After)
		if d.Before != "" {
			p.add(faint, "  (was "+d.Before+")")
		}
	case setup.Unused:
		p.add(faint, "off      ").add(bold, d.Key).add(faint, "  (its sample is commented out)")
	default:
		return false
	}
	p.line(plain, "")
	return true
}

// addFirstSteps says what stands between a first file and a running app.
func (p *page) addFirstSteps(snapshot *edit.Snapshot, e edit.Edit) {
	const mostShown = 12
	problems := edit.EachRuleOnce(snapshot.Problems())
	needed := slices.DeleteFunc(slices.Clone(problems), func(problem edit.Problem) bool { return problem.Key == "" })
	if len(needed) > 0 {
		p.line(plain, "").line(bold, "Still to fill in or look at, with 'configui set KEY=VALUE' or on the page ('configui'):")
	}
	for _, problem := range needed[:min(len(needed), mostShown)] {
		p.add(plain, "  ").addAbout(problem.Key, problem.Message.String())
	}
	obstacles := slices.Concat(snapshot.UnmadeFiles(), snapshot.UnreadableMounts())
	for _, problem := range obstacles {
		p.line(yellow, problem.Message.String())
	}
	if len(problems) > min(len(needed), mostShown)+len(obstacles) {
		p.addProblemsLeft(snapshot)
	}
	// A published port is only a guess at the address, which the person or another file may know better.
	mayGuess := e.URL == "" && len(e.Together) < 2
	if address := snapshot.Address(); address != "" && (mayGuess || snapshot.Setup.HasAddress()) {
		p.line(plain, "Once it runs, open "+address)
	}
}

// addSignIns says where to read the passwords that were made for a person to sign in with.
func (p *page) addSignIns(review *edit.Review) {
	for _, account := range review.After.SignIns() {
		if review.Made[account.PasswordKey] == "" {
			continue
		}
		user := ""
		if account.User != "" {
			user = " as " + account.User
		}
		p.line(plain, "Sign in"+user+" with the password that 'configui get "+account.PasswordKey+"' shows.")
	}
}
