package envfile

import (
	"iter"
	"slices"
	"strings"

	"configui/internal/message"
)

// BrokenReference is a reference from Key to Target that a loader would get wrong.
type BrokenReference struct {
	Key, Target string
	Message     message.Text
}

// BrokenReferences lists the references that go wrong after an edit and did not before it. A name
// that the file does not set is not among them, since the environment may.
func (ls Loaders) BrokenReferences(before, after *File) []BrokenReference {
	broken := ls.brokenReferences(after)
	if len(broken) == 0 {
		return nil
	}
	known := map[[3]string]bool{}
	for _, b := range ls.brokenReferences(before) {
		known[[3]string{b.Key, b.Target, b.Message.Format}] = true
	}
	return slices.DeleteFunc(broken, func(b BrokenReference) bool { return known[[3]string{b.Key, b.Target, b.Message.Format}] })
}

func (ls Loaders) brokenReferences(f *File) []BrokenReference {
	if !slices.ContainsFunc(f.Entries, func(e Entry) bool { return e.mayRefer() }) {
		return nil
	}
	outcomes := ls.reader(f).readAll(f.effectiveAssignments())
	var broken []BrokenReference
	seen := map[[2]string]bool{}
	for fault := range sortFaults(outcomes, ls.resolve(outcomes).faults) {
		e := outcomes[fault.at].entry
		if pair := [2]string{e.Key, fault.name}; fault.kind != undefined && !seen[pair] && len(broken) < MaxKeys {
			seen[pair], broken = true, append(broken, BrokenReference{e.Key, fault.name, fault.describe(e)})
		}
	}
	return broken
}

// checkReferences reports the first fault of each value.
func (c *checker) checkReferences(outcomes []outcome, faults []referenceFault) {
	reported := -1
	for fault := range sortFaults(outcomes, faults) {
		if e := outcomes[fault.at].entry; fault.at != reported && !c.isFull() {
			reported = fault.at
			c.add(string(fault.kind), e, "", fault.describe(e))
		}
	}
}

// sortFaults tells why each name that was not found is missing, and leaves out what is no fault of the reference.
func sortFaults(outcomes []outcome, faults []referenceFault) iter.Seq[referenceFault] {
	return func(yield func(referenceFault) bool) {
		if len(faults) == 0 {
			return
		}
		circle := circles(outcomes)
		assigned := make(map[string]bool, len(outcomes))
		for i := range outcomes {
			assigned[outcomes[i].entry.Key] = true
		}
		for _, fault := range faults {
			v := &outcomes[fault.at]
			switch {
			case v.misreading == takesDollar, v.misreading == garblesReference:
				continue // reported as that, and the name may be a piece of the value
			case fault.kind != undefined:
			case isSystemVariable(fault.name):
				continue
			case circle[fault.name] == circle[v.entry.Key]:
				fault.kind = cycle
			case assigned[fault.name]:
				fault.kind = setLater
			}
			if !yield(fault) {
				return
			}
		}
	}
}

func (f referenceFault) describe(e *Entry) message.Text {
	switch f.kind {
	case tooLarge:
		return message.New("The references in {0} add up to more text than the limit allows, so they are left unresolved. Shorten the chain.", e.Key)
	case emptyDefault:
		return message.New("{0} has a default for {1}, but {2} does not use it while {1} is empty. Unset {1}, or give it a value.", e.Key, f.name, f.loader.Title)
	case expandedAgain:
		return message.New("{0} refers to {1}, whose value has a dollar sign. The loader {2} may take that for another reference, so type the value itself in {0}.", e.Key, f.name, f.loader.Title)
	case cycle:
		return message.New("{0} refers back to itself through {1}, and such a cycle has no value. Type a value for one of them.", e.Key, f.name)
	case setLater:
		return message.New("{0} refers to {1}, which is set only further down, too late for most loaders. Move {1} above it.", e.Key, f.name)
	}
	if strings.Contains(e.Spelling, "${"+f.name) && keyLength(f.name) == len(f.name) {
		return message.New("{0} refers to {1}, which this file does not set. Set it here or in the app's environment.", e.Key, f.name)
	}
	// Without braces, the name may be the end of a password.
	return message.New("{0} refers to a name that this file does not set. If its dollar sign is meant as text, type the value again.", e.Key)
}
