package edit

import "configui/internal/message"

// FirstStart says how to start an app that has just been set up: the command, if one is known, and what else it takes.
// NextStep is for an app that is running already.
func (s *Snapshot) FirstStart() (command string, note message.Text) {
	byGuide := message.New("Start the app as its own guide says. It reads {0} then.", s.Names.Env)
	up := s.Compose.Command("up -d")
	if s.Compose == nil || len(s.Compose.Services) == 0 {
		if s.isReadBy("compose") {
			return up, message.Text{}
		}
		return "", byGuide
	}
	reads, runsApp := s.composeReadsFile(), s.Setup.AppInCompose()
	switch {
	case reads && !runsApp && s.mayRunOnHost():
		return up, message.New("That starts the services that the app needs. {0}", byGuide)
	case reads, s.Compose.IsMounted(), s.isBuiltIn():
		return up, message.Text{}
	case runsApp && !s.mayRunOnHost():
		return "", s.composeStep()
	}
	return "", byGuide
}

// TakesAddress reports whether giving the app an address would change any key, and so whether to ask for one.
func (s *Snapshot) TakesAddress() bool {
	changes, err := s.Setup.FollowAddress(s.setupValues(), "https://some-address.internal")
	return err == nil && len(changes) > 0
}
