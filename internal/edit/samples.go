package edit

import (
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
)

// A sample secret stays published after the template has dropped or changed it, so it is remembered
// for as long as the file has it.

// samplesInFile gives the template's present and earlier samples that the file's secrets are, by folded key.
func (s *Snapshot) samplesInFile(known Baseline) map[string]string {
	var samples map[string]string
	for _, f := range s.Schema.Fields {
		sample := s.earlierSample(f, known)
		if f.Secret && f.Placeholder && isSameSecret(s.written(f.Key).text, f.Default) {
			sample = f.Default
		}
		if sample == "" {
			continue
		}
		if samples == nil {
			samples = map[string]string{}
		}
		samples[s.fold(f.Key)] = sample
	}
	return samples
}

// earlierSample gives the sample of an earlier template that a key still holds, or "".
func (s *Snapshot) earlierSample(f *fields.Field, known Baseline) string {
	key, own := s.fold(f.Key), s.written(f.Key)
	if sample := known.Samples[key]; isSameSecret(own.text, sample) {
		return sample
	}
	// A baseline of an older release has no Samples, but has the defaults that they were among.
	old := known.Defaults[key]
	if old == f.Default || own.expands || !isSameSecret(own.text, old) {
		return ""
	}
	if _, _, hasPassword := secret.SplitPassword(old); hasPassword || f.Secret && !f.PasswordOnly {
		return old
	}
	return ""
}

// isSameSecret goes by the password where both are URLs with one.
func isSameSecret(value, sample string) bool {
	if value == "" || sample == "" {
		return false
	}
	_, password, has := secret.SplitPassword(value)
	_, samplePassword, sampleHas := secret.SplitPassword(sample)
	return value == sample || has && sampleHas && password == samplePassword
}

func (s *Snapshot) addEarlierSamples(problems []Problem) []Problem {
	known := s.baseline()
	for _, f := range s.Schema.Fields {
		if sample := s.earlierSample(f, known); sample != "" && !isSameSecret(sample, f.Default) && !s.isSupplied(f.Key) {
			problems = append(problems, Problem{Key: f.Key, Place: s.PlaceOf(f.Key), Published: true, Message: message.New(
				"An earlier template published this value as its sample, so it is no secret. Replace it with your own.")})
		}
	}
	return problems
}
