package edit

// Corrections gives the values that were probably meant, by key: a URL with its password encoded, the
// word that was misspelt. They are as secret as the values themselves. A value with references has none.
func (s *Snapshot) Corrections() map[string]string {
	found, overridden := s.problemsWithEnvironment()
	corrections := map[string]string{}
	for _, problem := range found {
		if problem.Corrected != "" && !overridden[problem.Key] && !s.written(problem.Key).expands {
			corrections[problem.Key] = problem.Corrected
		}
	}
	return corrections
}
